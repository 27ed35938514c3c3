#include "core/text.h"

#include <unicode/normalizer2.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include "absl/strings/str_replace.h"

namespace symbench {
namespace {

std::string ToUtf8(const icu::UnicodeString& text) {
  std::string bytes;
  text.toUTF8String(bytes);
  return bytes;
}

}  // namespace

std::string DecodeText(std::string bytes) {
  UErrorCode error = U_ZERO_ERROR;
  int32_t mark = 0;
  const char* encoding = ucnv_detectUnicodeSignature(bytes.data(), bytes.size(), &mark, &error);
  if (encoding == nullptr) return bytes;
  return ToUtf8(icu::UnicodeString(bytes.data() + mark, bytes.size() - mark, encoding));
}

std::string ValidUtf8(std::string_view text) { return ToUtf8(icu::UnicodeString::fromUTF8(text)); }

std::string Composed(std::string_view text) {
  UErrorCode error = U_ZERO_ERROR;
  const icu::Normalizer2* normaliser = icu::Normalizer2::getNFCInstance(error);
  return ToUtf8(normaliser->normalize(icu::UnicodeString::fromUTF8(text), error));
}

std::string Folded(std::string_view text) {
  return Composed(ToUtf8(icu::UnicodeString::fromUTF8(text).foldCase()));
}

std::string WithPlainLineEnds(std::string_view text) {
  return absl::StrReplaceAll(text, {{"\r\n", "\n"}, {"\r", "\n"}});
}

}  // namespace symbench
