// The last step: pairs are gone through in order, and of two that are alike one is removed.

#pragma once

#include <vector>

#include "core/geometry.h"
#include "detectors/recursive_wavelet/options.h"

namespace symbench::detectors::recursive_wavelet {

// Two axes are alike when their midpoints are under (W + H)/16 apart and so are their directions:
// if faithful, slopes within H/8 or both steeper than H/3, and else angles within 10 degrees. The
// lower score goes, the later on a tie, but never the first axis of the list.
std::vector<Axis> WithoutDuplicates(const std::vector<Axis>& axes, cv::Size size, Mode mode);

// Two circles are alike when their centres differ by under W/3 in x and H/3 in y, and their radii
// by under max(W, H)/3. The smaller goes, the later on a tie, whatever its score.
std::vector<Centre> WithoutDuplicates(const std::vector<Centre>& circles, cv::Size size);

}  // namespace symbench::detectors::recursive_wavelet
