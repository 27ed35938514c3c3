// The backgrounds of digit scenes: crops of photographed textures, or else the marbled stripes and
// rings of the authors' program. Both kinds have symmetries of their own, which are not labelled.

#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "core/random.h"
#include "opencv2/core/mat.hpp"

namespace symbench::generators {

using Textures = std::vector<cv::Mat3b>;

// Textures are held in memory, each as a square of at most this side.
inline constexpr int kTextureSidePx = 512;
inline constexpr int kMaxTextures = 1000;

// The central square of every image in and below a folder. Other files, such as a licence, are
// passed over. Fails if there is no image, if there are too many, or if one is unreadable.
absl::StatusOr<std::shared_ptr<const Textures>> ReadTextures(const std::filesystem::path& folder);

// A random crop of one texture, which is tiled if it is too small, at a brightness of up to 0.8.
cv::Mat3b TextureBackground(const Textures& textures, int side_px, Random& random);

// Tinted stripes or rings, disturbed by turbulence, at a brightness of up to 0.8.
cv::Mat3b MarbledBackground(int side_px, Random& random);

}  // namespace symbench::generators
