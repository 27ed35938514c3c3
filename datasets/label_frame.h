// Labels that are plainly not in the pixels of their images. Scored, they would give about 0.

#pragma once

#include <filesystem>
#include <vector>
#include "absl/status/status.h"
#include "core/truth.h"
#include "datasets/dataset.h"

namespace symbench::datasets {

// An error that names the likely cause, if a file of labels states another size than the image has.
// An empty `stated` size is not checked.
absl::Status CheckStatedSize(cv::Size stated, cv::Size size, const std::filesystem::path& labels,
                             const std::filesystem::path& image);

// An error if all the coordinates of a set look like shares or percentages of their images' sides.
// Truths that state a size are trusted to be no percentages.
absl::Status CheckLabelsAreInPixels(const std::vector<Truth>& truths,
                                    const std::vector<Item>& items,
                                    const std::filesystem::path& labels);

}  // namespace symbench::datasets
