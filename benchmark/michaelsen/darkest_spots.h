// A baseline that knows nothing of symmetry. The pattern's spots are darker than the clutter's, so
// it shows how much of a success that alone explains.

#pragma once

#include "detectors/detector.h"
#include "runner/method.h"

namespace symbench::benchmark {

enum class SpotSource { kPrimitives, kPixels };

// Its one centre is the mean position of the five darkest spots.
runner::Method DarkestSpots(SpotSource source);

}  // namespace symbench::benchmark
