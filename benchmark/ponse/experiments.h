// The experiments of Ponse et al. (2021).

#pragma once

#include "benchmark/experiment.h"

namespace symbench::benchmark {

// Table I: top-1 hits and max-F1 of every detector of axes.
Experiment ReflectionTable1();

// Tables II and III: classifiers of pairs of axes.
Experiment RotationTable2And3();

// Table IV: time for one image.
Experiment RotationTable4();

// What the paper does not report: precision and recall of centres in whole images.
Experiment RotationCentresExperiment();

}  // namespace symbench::benchmark
