// Every detector under the two F1 protocols of Seo et al. (2021 and 2022).

#pragma once

#include "benchmark/experiment.h"

namespace symbench::benchmark {

Experiment HeatmapF1Experiment();

}  // namespace symbench::benchmark
