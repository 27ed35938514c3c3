// Table IV of Ponse et al.: time for one picture.

#pragma once

#include "benchmark/experiment.h"

namespace symbench {

Experiment RotationTable4();

}  // namespace symbench
