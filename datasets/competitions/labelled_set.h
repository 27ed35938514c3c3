// What the readers of the public sets share: joining labels to pictures, and checking both.

#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "datasets/dataset.h"

namespace symbench {

// The labels of one picture.
struct Label {
  std::filesystem::path picture{};  // Its extension may be wrong or absent.
  std::string subset{};
  std::filesystem::path source{};  // The file that holds these labels.
  Truth truth{};                   // Without its size.
};

// "<source>: <what> is <found>; expected <expected>".
absl::Status WrongShape(const std::filesystem::path& source, std::string_view what,
                        std::string_view found, std::string_view expected);

// What it means that a label's picture is not there.
enum class MissingPicture {
  kPartialSet,  // The labels come in one file for the whole set; the picture is listed as absent.
  kError,       // Each picture has its own label file.
};

// Joins labels to the pictures in and below `inputs`, which are named as `detect` names them.
// Several labels of one picture add up. Label i is in fold i mod 5, whichever pictures are there.
// A picture without a label, a coordinate that is not finite and a set with no picture are errors.
absl::StatusOr<DatasetPtr> JoinLabels(DatasetInfo info, const std::vector<Label>& labels,
                                      const std::vector<std::filesystem::path>& inputs,
                                      MissingPicture missing);

// The files with this extension in a folder, which need not exist.
absl::StatusOr<std::vector<std::filesystem::path>> FilesIn(const std::filesystem::path& folder,
                                                           std::string_view extension);

}  // namespace symbench
