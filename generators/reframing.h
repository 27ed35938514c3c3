// Another view of a labelled picture: turned, mirrored, cropped or cut to a disc, with its axes.

#pragma once

#include <cstdint>

#include "absl/status/statusor.h"
#include "datasets/dataset.h"

namespace symbench {

enum class Outline { kRectangle, kDisc };

struct Reframing {
  Point centre{};  // The point of the picture that lands in the middle.
  cv::Size size{};
  double angle_rad = 0;  // The picture turns clockwise on screen by this.
  bool mirrored = false;
  Outline outline = Outline::kRectangle;  // A disc has the shorter side as its diameter.
  cv::Scalar fill{};                      // Outside the picture or the disc.
};

// Axes are cut to what is shown, and dropped if under a quarter of one is left. Centres and
// ellipses are dropped.
absl::StatusOr<Sample> Reframe(const Sample& sample, const Reframing& reframing);

// The largest disc about the middle of a picture, turned, on black.
Reframing TurnedDisc(cv::Size size, double angle_rad);

// Each picture as a TurnedDisc, by 20 to 70 degrees either way. The angle follows from the seed and
// the item's name, and the set's name gains "_turned".
DatasetPtr TurnedDiscs(const DatasetPtr& dataset, uint64_t seed = 1);

}  // namespace symbench
