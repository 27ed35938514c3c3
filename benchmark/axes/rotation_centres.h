// What Ponse et al. do not report: precision and recall of centres in whole pictures.

#pragma once

#include "benchmark/experiment.h"

namespace symbench {

Experiment RotationCentresExperiment();

}  // namespace symbench
