#include "datasets/competitions/mat_file.h"

#include <matio.h>

#include <array>
#include <cstdint>
#include <fstream>
#include <memory>
#include <span>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "unicode/unistr.h"

namespace symbench::datasets {
namespace {

// Label files are a thousand times smaller.
constexpr uintmax_t kMaxBytes = 100'000'000;

template <typename T>
std::vector<double> Widen(const matvar_t& variable) {
  const std::span values(static_cast<const T*>(variable.data), variable.nbytes / sizeof(T));
  return {values.begin(), values.end()};
}

std::vector<double> Numbers(const matvar_t& variable) {
  if (variable.data == nullptr || variable.isComplex != 0) return {};
  switch (variable.class_type) {
    case MAT_C_DOUBLE:
      return Widen<double>(variable);
    case MAT_C_SINGLE:
      return Widen<float>(variable);
    case MAT_C_INT64:
      return Widen<int64_t>(variable);
    case MAT_C_INT32:
      return Widen<int32_t>(variable);
    case MAT_C_UINT32:
      return Widen<uint32_t>(variable);
    case MAT_C_INT16:
      return Widen<int16_t>(variable);
    case MAT_C_UINT16:
      return Widen<uint16_t>(variable);
    case MAT_C_UINT8:
      return Widen<uint8_t>(variable);
    default:
      return {};
  }
}

std::string Text(const matvar_t& variable) {
  std::string text;
  if (variable.data == nullptr) return text;
  if (variable.data_size == 2) {
    icu::UnicodeString(static_cast<const char16_t*>(variable.data), variable.nbytes / 2)
        .toUTF8String(text);
  } else {
    text.assign(static_cast<const char*>(variable.data), variable.nbytes);
  }
  return std::string(absl::StripAsciiWhitespace(text));
}

MatValue Convert(matvar_t* variable) {
  if (variable == nullptr || variable->rank < 1 || variable->dims == nullptr) return {};
  MatValue value{.rows = static_cast<int>(variable->dims[0]), .columns = 1};
  for (int i = 1; i < variable->rank; ++i) value.columns *= static_cast<int>(variable->dims[i]);
  const int count = value.rows * value.columns;
  if (variable->class_type == MAT_C_CHAR) {
    value.kind = MatValue::Kind::kText;
    value.text = Text(*variable);
  } else if (variable->class_type == MAT_C_CELL) {
    value.kind = MatValue::Kind::kCells;
    for (int i = 0; i < count; ++i) value.children.push_back(Convert(Mat_VarGetCell(variable, i)));
  } else if (variable->class_type == MAT_C_STRUCT) {
    value.kind = MatValue::Kind::kStructs;
    char* const* names = Mat_VarGetStructFieldnames(variable);
    value.fields.assign(names, names + Mat_VarGetNumberOfFields(variable));
    for (size_t i = 0; i < count * value.fields.size(); ++i) {
      value.children.push_back(Convert(Mat_VarGetStructFieldByIndex(
          variable, i % value.fields.size(), i / value.fields.size())));
    }
  } else {
    value.numbers = Numbers(*variable);
    if (std::ssize(value.numbers) == count) value.kind = MatValue::Kind::kNumbers;
  }
  return value;
}

// matio reads a cut-off file of version 5 without complaint, and makes up the missing numbers.
// After its header such a file is a chain of elements, each led by its type and its length.
bool IsCutOff(const std::filesystem::path& path, uintmax_t bytes) {
  constexpr uintmax_t kHeaderBytes = 128;
  std::ifstream file(path, std::ios::binary);
  uintmax_t end = kHeaderBytes;
  for (std::array<uint32_t, 2> tag{}; end < bytes; end += sizeof tag + tag[1]) {
    file.seekg(end).read(reinterpret_cast<char*>(tag.data()), sizeof tag);
    if (tag[0] > UINT16_MAX) tag[1] = __builtin_bswap32(tag[1]);  // A big-endian file.
  }
  return end > bytes;
}

}  // namespace

std::string MatValue::Describe() const {
  constexpr std::array kNames = {"numbers", "characters", "cells", "structs", "an unknown type"};
  return absl::StrCat("a ", rows, "x", columns, " matrix of ", kNames[static_cast<int>(kind)]);
}

absl::StatusOr<MatValue> ReadMatVariable(const std::filesystem::path& path,
                                         const std::string& name) {
  const auto refuse = [&](const auto&... why) {
    return absl::InvalidArgumentError(absl::StrCat(path.string(), ": ", why...));
  };
  std::error_code error;
  const uintmax_t bytes = std::filesystem::file_size(path, error);
  if (error) return refuse(error.message());
  if (bytes > kMaxBytes) return refuse(bytes, " bytes; a MAT file may have ", kMaxBytes);
  const std::unique_ptr<mat_t, decltype(&Mat_Close)> file(Mat_Open(path.c_str(), MAT_ACC_RDONLY),
                                                          Mat_Close);
  if (!file) return refuse("not a MAT file");
  if (Mat_GetVersion(file.get()) == MAT_FT_MAT5 && IsCutOff(path, bytes)) return refuse("cut off");
  const std::unique_ptr<matvar_t, decltype(&Mat_VarFree)> variable(
      Mat_VarRead(file.get(), name.c_str()), Mat_VarFree);
  if (!variable) return refuse("the variable '", name, "' is missing or damaged");
  return Convert(variable.get());
}

}  // namespace symbench::datasets
