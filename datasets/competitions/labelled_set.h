// What the readers of the public sets share: joining labels to images, and checking both.

#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "datasets/dataset.h"

namespace symbench::datasets {

// The labels of one image.
struct Label {
  std::filesystem::path image{};  // Its extension may be wrong or absent.
  std::string subset{};
  std::filesystem::path source{};  // The file that holds these labels.
  Truth truth{};                   // With the size that the file states, if it does.
};

// "<source>: <what> is <found>; expected <expected>".
absl::Status WrongShape(const std::filesystem::path& source, std::string_view what,
                        std::string_view found, std::string_view expected);

// What it means that a label's image is not there.
enum class MissingImage {
  kPartialSet,  // The labels come in one file for the whole set; the image is listed as absent.
  kError,       // Each image has its own label file.
  // As kPartialSet, with labels that belong to images by their order. An image without one is then
  // an error, since a lost row would give the others the wrong labels.
  kNumberedSet,
};

// Joins labels to the images in and below `inputs`, which are named as `detect` names them.
// Several labels of one image add up. Label i is in fold i mod 5, whichever images are there.
// An image without a label is left out and counted, as the authors' loaders never meet it. A
// coordinate that is not finite and a set with no image are errors.
absl::StatusOr<DatasetPtr> JoinLabels(DatasetInfo info, const std::vector<Label>& labels,
                                      const std::vector<std::filesystem::path>& inputs,
                                      MissingImage missing);

// The files with this extension in a folder, which need not exist.
absl::StatusOr<std::vector<std::filesystem::path>> FilesIn(const std::filesystem::path& folder,
                                                           std::string_view extension);

}  // namespace symbench::datasets
