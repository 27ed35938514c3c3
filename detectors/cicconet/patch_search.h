// Finds square patches in an image by normalised cross-correlation, coarse to fine.
//
// Every place is tried at a third of the resolution, and the best is then followed uphill at full
// resolution. That is some 80 times less arithmetic than trying every place in full, and misses
// only a match that is better in its finest detail alone.

#pragma once

#include <span>
#include <vector>

#include "detectors/cicconet/correlation_kernels.h"

namespace symbench::detectors::cicconet {

// The side of a patch is a multiple of this.
inline constexpr int kPatchUnitPx = 6;

struct PatchMatch {
  cv::Point shift{};  // From the patch to where it was found.
  double correlation = 0;
};

class PatchSearch {
 public:
  // A patch may hang over the image's border, beyond which all is 0, by a quarter of its side.
  PatchSearch(const cv::Mat1b& image, int side_px);

  // Locates the patches of `source` that have these top left corners.
  std::vector<PatchMatch> Locate(const cv::Mat1b& source, std::span<const cv::Point> corners) const;

 private:
  PatchMatch CoordinateAscent(const cv::Mat1s& source, cv::Point corner, cv::Point start) const;

  int margin_px_;
  Windows fine_;
  Windows coarse_;
};

}  // namespace symbench::detectors::cicconet
