// Cicconet's two detectors of mirror axes. Both work on a grey copy of at most 200 pixels a side,
// and suit images with one dominant axis.

#pragma once

#include <vector>

#include "detectors/detector.h"

namespace symbench::detectors::cicconet {

enum class CicconetMethod {
  kRegistration,   // registration.h; by its author's account the better one.
  kConvolutional,  // stencils.h
};

// Up to `count` axes, best first. `pixels` are 8 bits, grey or BGR.
std::vector<Axis> FindCicconetAxes(const cv::Mat& pixels, CicconetMethod method, int count);

// Its one setting is `method`: registration or convolutional.
DetectorEntry CicconetEntry();

}  // namespace symbench::detectors::cicconet
