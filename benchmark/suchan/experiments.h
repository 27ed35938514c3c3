// The experiments of Suchan et al. (2018).

#pragma once

#include "benchmark/experiment.h"

namespace symbench::benchmark {

// Table 3: how many of an image's patches are symmetric.
Experiment SemanticTable3();

// Table 4: what predicts people's ratings.
Experiment SemanticTable4();

}  // namespace symbench::benchmark
