// Every detector on generated scenes with exact truth. It needs no data.

#pragma once

#include "benchmark/experiment.h"

namespace symbench {

Experiment MirroredScenesExperiment();

}  // namespace symbench
