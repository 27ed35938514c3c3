#include "io/npy.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <map>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "core/status_macros.h"
#include "io/image.h"
#include "opencv2/core.hpp"

namespace symbench::io {
namespace {

// The text between `open` and `close` that follows `key` in the header, a Python dictionary.
std::string_view Field(std::string_view header, std::string_view key, char open, char close) {
  const size_t at = header.find(key);
  const size_t begin = at == header.npos ? at : header.find(open, at + key.size());
  if (begin == header.npos) return {};
  return header.substr(begin + 1, header.find(close, begin + 1) - begin - 1);
}

absl::StatusOr<cv::Size> ParseShape(std::string_view shape) {
  absl::Status wrong = absl::InvalidArgumentError(
      absl::StrCat("its shape is (", shape, "); expected (height, width), with at most ",
                   kMaxPixels / 1'000'000, " million values"));
  std::vector<int> sides;
  for (const std::string_view side : absl::StrSplit(shape, ',', absl::SkipWhitespace())) {
    if (!absl::SimpleAtoi(side, &sides.emplace_back()) || sides.back() < 1) return wrong;
  }
  while (sides.size() > 2 && sides.front() == 1) sides.erase(sides.begin());
  while (sides.size() > 2 && sides.back() == 1) sides.pop_back();
  if (sides.size() != 2 || int64_t{sides[0]} * sides[1] > kMaxPixels) return wrong;
  return cv::Size(sides[1], sides[0]);
}

}  // namespace

absl::StatusOr<cv::Mat1f> ParseNpy(std::string_view bytes) {
  if (bytes.size() < 12 || !bytes.starts_with("\x93NUMPY")) {
    return absl::InvalidArgumentError("not a NumPy .npy file");
  }
  const size_t length_bytes = bytes[6] == 1 ? 2 : 4;
  uint32_t header_bytes = 0;
  std::memcpy(&header_bytes, bytes.data() + 8, length_bytes);
  const std::string_view header = bytes.substr(8 + length_bytes, header_bytes);
  const std::string_view data = bytes.substr(8 + length_bytes + header.size());

  // OpenCV has no 64-bit integers, so those are copied at their width and converted below.
  const std::map<std::string_view, int> types = {
      {"f2", CV_16F}, {"f4", CV_32F}, {"f8", CV_64F}, {"b1", CV_8U},  {"u1", CV_8U},
      {"i1", CV_8S},  {"u2", CV_16U}, {"i2", CV_16S}, {"i4", CV_32S}, {"i8", CV_32SC2}};
  const std::string_view descr = Field(header, "'descr'", '\'', '\'');
  const auto type = types.find(descr.substr(std::min<size_t>(1, descr.size())));
  if (type == types.end()) {
    return absl::InvalidArgumentError(
        absl::StrCat("its type is '", descr, "'; expected floats, integers or booleans"));
  }
  ASSIGN_OR_RETURN(const cv::Size size, ParseShape(Field(header, "'shape'", '(', ')')));
  const size_t item_bytes = CV_ELEM_SIZE(type->second);
  if (data.size() != size.area() * item_bytes) {
    return absl::InvalidArgumentError(absl::StrCat("it holds ", data.size(),
                                                   " bytes of values where its header promises ",
                                                   size.area() * item_bytes));
  }

  const bool by_column = Field(header, "'fortran_order'", ':', ',').ends_with("True");
  cv::Mat stored(by_column ? cv::Size(size.height, size.width) : size, type->second);
  std::memcpy(stored.data, data.data(), data.size());
  if (descr.starts_with('>')) {
    for (size_t at = 0; at < data.size(); at += item_bytes) {
      std::reverse(stored.data + at, stored.data + at + item_bytes);
    }
  }
  cv::Mat1f values(stored.size());
  if (type->first == "i8") {
    std::copy_n(stored.ptr<int64_t>(), stored.total(), values[0]);
  } else {
    stored.convertTo(values, CV_32F);
  }
  return by_column ? cv::Mat1f(values.t()) : values;
}

}  // namespace symbench::io
