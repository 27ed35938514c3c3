// What both of Cicconet's methods find before end points are sought.

#pragma once

#include "core/geometry.h"

namespace symbench::detectors::cicconet {

struct ScoredLine {
  Point through{};
  double normal_rad = 0;
  double score = 0;
};

}  // namespace symbench::detectors::cicconet
