#include "io/number_grid.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "io/text.h"

namespace symbench {
namespace {

bool IsSpace(char letter) { return letter == ' ' || letter == '\t'; }
bool EndsRow(char letter) { return letter == '\n' || letter == '\r' || letter == '#'; }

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
      const char* const next = fast_float::from_chars(at, end, value).ptr;
      if (!IsSpace(*next) && !EndsRow(*next) && next != end) return NotANumber(line, {at, end});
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

}  // namespace symbench
