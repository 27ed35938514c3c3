#include "io/number_grid.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/text.h"

namespace symbench::io {
namespace {

bool IsSpace(char letter) { return letter == ' ' || letter == '\t'; }
bool EndsRow(char letter) { return letter == '\n' || letter == '\r' || letter == '#'; }

bool EndsWord(char letter) { return IsSpace(letter) || EndsRow(letter); }
unsigned Digit(char letter) { return letter - '0'; }  // Over 9 for any other letter.

constexpr std::array<double, 120> kTenths = [] {
  std::array<double, 120> powers{};
  long double power = 1;
  for (double& entry : powers) entry = static_cast<double>(std::exchange(power, power / 10));
  return powers;
}();

// Reads the two fixed layouts in which nearly all maps come, "%.8f" and NumPy's default "%.18e",
// several times faster than a general parser. Gives the length read, or 0 for any other layout.
// There must be kLongestWord letters at `at`.
constexpr int kLongestWord = 25;
int ParseFixedLayout(const char* at, double& value) {
  const uint64_t first = fast_float::read8_to_u64(at + 2);
  if (Digit(at[0]) > 9 || at[1] != '.' || !fast_float::is_made_of_eight_digits_fast(first))
    return 0;
  const int64_t head =
      Digit(at[0]) * 100'000'000LL + fast_float::parse_eight_digits_unrolled(first);
  if (EndsWord(at[10])) {
    value = static_cast<double>(head) * kTenths[8];
    return 10;
  }
  const uint64_t second = fast_float::read8_to_u64(at + 10);
  const unsigned exponent = 10 * Digit(at[22]) + Digit(at[23]);
  if (!fast_float::is_made_of_eight_digits_fast(second) ||
      std::max({Digit(at[18]), Digit(at[19]), Digit(at[22]), Digit(at[23])}) > 9 || at[20] != 'e' ||
      at[21] != (exponent == 0 ? '+' : '-') || !EndsWord(at[24])) {
    return 0;
  }
  // The last two digits lie far below what a float can hold.
  const int64_t digits = head * 100'000'000 + fast_float::parse_eight_digits_unrolled(second);
  value = static_cast<double>(digits) * kTenths[16 + exponent];
  return 24;
}

absl::Status NotANumber(int line, std::string_view rest) {
  const std::string_view word = rest.substr(0, std::min<size_t>(rest.find_first_of(" \t\r\n"), 30));
  return absl::InvalidArgumentError(
      absl::StrCat("line ", line, " holds '", ValidUtf8(word),
                   "'; expected numbers with decimal points, separated by spaces"));
}

}  // namespace

absl::StatusOr<cv::Mat1f> ParseNumberGrid(const std::string& text) {
  // Room for the most numbers that the text could hold. Pages never written cost nothing.
  cv::Mat1f values(1, static_cast<int>(text.size() / 2 + 1));
  float* out = values[0];
  const char* at = text.data();
  const char* const end = at + text.size();
  int rows = 0;
  ptrdiff_t columns = 0;
  for (int line = 1; at < end; ++line) {
    const float* const row = out;
    while (true) {
      while (IsSpace(*at)) ++at;  // A std::string ends in a NUL.
      if (at == end || EndsRow(*at)) break;
      double value = 0;
      const char* next = at + (end - at >= kLongestWord ? ParseFixedLayout(at, value) : 0);
      if (next == at) {
        next = fast_float::from_chars(at + (*at == '+'), end, value).ptr;
        const bool read = next > at + (*at == '+');
        if (!read || (next != end && !EndsWord(*next))) return NotANumber(line, {at, end});
      }
      *out++ = static_cast<float>(value);
      at = next;
    }
    while (at < end && *at != '\n' && *at != '\r') ++at;
    if (at < end) at += at[0] == '\r' && at[1] == '\n' ? 2 : 1;

    if (out == row) continue;
    if (rows++ == 0) columns = out - row;
    if (out - row != columns) {
      return absl::InvalidArgumentError(absl::StrCat("line ", line, " has ", out - row,
                                                     " numbers where the first row has ", columns));
    }
  }
  if (rows == 0) return absl::InvalidArgumentError("it holds no numbers");
  return values.colRange(0, static_cast<int>(rows * columns)).reshape(1, rows);
}

}  // namespace symbench::io
