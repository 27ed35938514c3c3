// Every detector under the two F1 protocols of the heat map papers.

#pragma once

#include "benchmark/experiment.h"

namespace symbench {

Experiment HeatmapF1Experiment();

}  // namespace symbench
