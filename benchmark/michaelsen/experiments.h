// The experiments of Michaelsen (2019), on clutter scenes. None needs any data.

#pragma once

#include "benchmark/experiment.h"

namespace symbench::benchmark {

// Michaelsen's Table 2: how the counts of Gestalts grow with level and clutter.
Experiment GestaltTable2();

// His Tables 3 and 4: successes over tilt and clutter, for every detector.
Experiment GestaltTable3And4();

// His star of five friezes among 200 clutter items.
Experiment GestaltHierarchy();

}  // namespace symbench::benchmark
