// Tables II and III of Ponse et al.: classifiers of pairs of axes.

#pragma once

#include "benchmark/experiment.h"

namespace symbench {

Experiment RotationTable2And3();

}  // namespace symbench
