// Runs an axis detector on an image, and again on the pieces to either side of its best axes.

#pragma once

#include <functional>
#include <vector>

#include "absl/status/statusor.h"
#include "core/geometry.h"
#include "detectors/recursive_wavelet/options.h"
#include "opencv2/core/mat.hpp"

namespace symbench::detectors::recursive_wavelet {

// The axes of one piece, best first.
using Group = std::vector<Axis>;

using AxisFinder = std::function<absl::StatusOr<Group>(const cv::Mat& piece)>;

// The two pieces to either side of an axis that is nearly vertical or nearly horizontal, cropped to
// its extent; none for an oblique one. The axis is in the coordinates of `piece`, and lies inside
// it.
std::vector<cv::Rect> Cut(const cv::Rect& piece, const Segment& axis);

// One group for each piece that has axes, in whole-image coordinates and with their depth.
// Pieces are cut along their three best axes, down to a fifth of the image's width or height,
// and each is searched once. At most `max_pieces` are, depth first if faithful and else breadth
// first. If checked, the image is also cut into nine overlapping tiles, since its best axes may
// all be oblique.
absl::StatusOr<std::vector<Group>> FindGroups(const cv::Mat& image, const AxisFinder& find,
                                              Mode mode, int max_pieces);

// The groups' axes that pass the filter, in order. The very first always does.
std::vector<Axis> Filter(const std::vector<Group>& groups, const ScoreFilter& filter);

}  // namespace symbench::detectors::recursive_wavelet
