// The experiments on clutter scenes and digit scenes. None needs any data.

#pragma once

#include "benchmark/experiment.h"

namespace symbench {

// Michaelsen's Table 2: how the counts of Gestalts grow with level and clutter.
Experiment GestaltTable2();

// His Tables 3 and 4: successes over tilt and clutter, for every detector.
Experiment GestaltTable3And4();

// His star of five friezes among 200 clutter items.
Experiment GestaltHierarchy();

// Success against clutter, displacement, tilt and size, and cost against the primitives.
Experiment Breakdown();

// PIX2PER's Table 1: the mix of elements in its pretraining pictures.
Experiment Pix2perTable1();

}  // namespace symbench
