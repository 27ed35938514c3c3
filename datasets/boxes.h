// boxes.csv: the symmetric regions that single participants drew.
//
// Its columns are image, rater, and those of a box in PIX2PER's label files. A row whose box cells
// are empty says that the rater saw the image and drew nothing.

#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/truth.h"

namespace symbench::datasets {

// Clustering compares every box of an image with every other.
inline constexpr int kMaxBoxesPerImage = 2000;

// What one participant drew on one image; perhaps nothing.
struct Drawing {
  int rater = 0;
  std::vector<TrueAxis> boxes{};
};

struct Annotations {
  std::vector<std::string> raters{};           // Sorted.
  std::vector<std::vector<Drawing>> images{};  // Each in the order of raters.
};

// A row for an image that is not among `images`, or a box with no area, is an error.
absl::StatusOr<Annotations> ReadBoxes(const std::filesystem::path& path,
                                      const std::vector<std::string>& images);

}  // namespace symbench::datasets
