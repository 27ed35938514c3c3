// The simplest blind baseline: the upright line through the middle of the picture.

#pragma once

#include "detectors/detector.h"

namespace symbench {

DetectorEntry CentreLineEntry();

}  // namespace symbench
