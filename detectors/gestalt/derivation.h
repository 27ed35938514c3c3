// How a search derived one result, as text and as an image. `result` indexes the top level.

#pragma once

#include <string>

#include "detectors/gestalt/level.h"
#include "opencv2/core/mat.hpp"

namespace symbench::detectors::gestalt {

// The derivation tree, a Gestalt a line, each part indented beneath its whole.
std::string DescribeDerivation(const Levels& levels, int result);

// A panel for each level, the primitives on the left. As in the paper, a Gestalt is a wheel: its
// diameter is the scale, it has a spoke for each period of its orientation, and it is darker the
// better it is assessed. The result and its parts are red. The panels show the frame of an image
// of size `frame`, or if that is empty the extent of the primitives.
cv::Mat3b DrawDerivation(const Levels& levels, int result, cv::Size frame = {});

}  // namespace symbench::detectors::gestalt
