// Another view of a labelled image: rotated, mirrored, cropped or cut to a disc, with its axes.

#pragma once

#include <cstdint>

#include "absl/status/statusor.h"
#include "datasets/dataset.h"

namespace symbench::generators {

enum class Outline { kRectangle, kDisc };

struct Reframing {
  Point centre{};  // The point of the image that lands in the middle.
  cv::Size size{};
  double angle_rad = 0;  // The image rotates clockwise on screen by this.
  bool mirrored = false;
  Outline outline = Outline::kRectangle;  // A disc has the shorter side as its diameter.
  cv::Scalar fill{};                      // Outside the image or the disc.
};

// Axes are cut to what is shown, and dropped if under a quarter of one is left. Centres and
// ellipses are dropped.
absl::StatusOr<datasets::Sample> Reframe(const datasets::Sample& sample,
                                         const Reframing& reframing);

// The largest disc about the middle of an image, rotated, on black.
Reframing RotatedDisc(cv::Size size, double angle_rad);

// Each image as a RotatedDisc, by 20 to 70 degrees either way. The angle follows from the seed and
// the item's name, and the set's name gains "_turned".
datasets::DatasetPtr RotatedDiscs(const datasets::DatasetPtr& dataset, uint64_t seed = 1);

// The same discs at their own angle. The set's name gains "_discs".
datasets::DatasetPtr UnrotatedDiscs(const datasets::DatasetPtr& dataset);

}  // namespace symbench::generators
