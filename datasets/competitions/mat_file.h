// Variables of MATLAB files, versions 4 to 7.3, read by matio.

#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace symbench::datasets {

// A matrix of numbers, characters, cells or structs. Elements are stored column by column.
struct MatValue {
  enum class Kind { kNumbers, kText, kCells, kStructs, kOther };

  Kind kind = Kind::kOther;
  int rows = 0;
  int columns = 0;  // Of all further dimensions together.
  std::vector<double> numbers{};
  std::string text{};  // Without blanks at its ends.
  std::vector<std::string> fields{};
  std::vector<MatValue> children{};  // The cells, or each struct's fields in turn.

  // Such as "a 3x2 matrix of numbers", for messages.
  std::string Describe() const;
};

// Fails, naming the file, if it is no MAT file or lacks the variable.
absl::StatusOr<MatValue> ReadMatVariable(const std::filesystem::path& path,
                                         const std::string& name);

}  // namespace symbench::datasets
