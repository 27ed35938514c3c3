// The scores that PIX2PER's paper gives its U-Net on held-out digit scenes.

#pragma once

#include <memory>

#include "metrics/metric.h"

namespace symbench::benchmark {

// The map cut at 0.5 against the axes drawn 2 pixels thick. Reports "accuracy", the share of right
// pixels, and "dice" = 2 |both| / (|predicted| + |true|), with the pixels of all images pooled.
std::unique_ptr<metrics::Metric> MakeMaskScores();

}  // namespace symbench::benchmark
