// The five published networks as detectors.
//
// Each runs the slim weights that the project trained, unless the setting "weights" names others
// (see FindNetworkWeights). An image gets the first weights that never saw it, those of its own
// fold before the rest; outside a data set, it simply gets the first.

#pragma once

#include "detectors/detector.h"

namespace symbench::detectors::networks {

DetectorEntry UNetEntry();
DetectorEntry DensePerceptronEntry();
DetectorEntry ResNet50Entry();
DetectorEntry PmcNetEntry();
DetectorEntry EquiSymEntry();

// The nearest rival of mirror_match, and no published network.
DetectorEntry Dinov2Entry();

}  // namespace symbench::detectors::networks
