// Table I of Ponse et al.: top-1 hits and max-F1 of every detector of axes.

#pragma once

#include "benchmark/experiment.h"

namespace symbench {

Experiment ReflectionTable1();

}  // namespace symbench
