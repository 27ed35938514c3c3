// The simplest blind baseline: the vertical line through the middle of the image.

#pragma once

#include "detectors/detector.h"

namespace symbench::detectors::blind {

DetectorEntry CentreLineEntry();

}  // namespace symbench::detectors::blind
