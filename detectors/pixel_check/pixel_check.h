// Checks proposed axes and centres against the pixels, and keeps those that are really there.
//
// Detectors rank, and so give a best axis for any image at all. This check is absolute: it lets
// a catalogue say that an image has no symmetry. It is ours, and part of no published method.

#pragma once

#include <memory>
#include <vector>

#include "core/geometry.h"
#include "opencv2/core/mat.hpp"

namespace symbench::detectors::pixel_check {

struct EdgePyramid;

// What passes is settled, given its extent, scored from 0 to 1, freed of copies and sorted by
// score. See mirror_check.h and rotation_check.h.
class PixelCheck {
 public:
  // `pixels` are 8 bits, grey or BGR. Coordinates, in and out, are of that image at `size`.
  PixelCheck(const cv::Mat& pixels, cv::Size size);

  // Of copies, the best stays and takes the minimum of their depths.
  std::vector<Axis> Axes(const std::vector<Axis>& proposed) const;

  std::vector<Centre> Centres(const std::vector<Centre>& proposed) const;

 private:
  std::shared_ptr<const EdgePyramid> pyramid_;
};

}  // namespace symbench::detectors::pixel_check
