// Centres of rotation, with their order and radius.
//
// A rotated figure looks roughly mirrored about every line through its centre, so the network's
// centre logits are averaged over all windows. Their peaks, and the crossings of the best axes, are
// then checked against the pixels (detectors/pixel_check), which gives the order and the score.

#pragma once

#include <vector>

#include "detectors/mirror_match/decoding.h"

namespace symbench::detectors::mirror_match {

// Best first, at the working size. `axes` are the image's, best first.
std::vector<Centre> FindCentres(const cv::Mat& pixels, const Decoding& decoding,
                                const std::vector<Axis>& axes);

}  // namespace symbench::detectors::mirror_match
