// PMCNet (Seo, Shim and Cho, "Learning to Discover Reflection Symmetry via Polar Matching
// Convolution", ICCV 2021).
//
// Around each cell it samples a polar grid of 8 directions and 2 radii, and scores how well the
// samples agree with their mirror images about each of 8 axes. One branch matches the encoder's
// features, and one their self-similarity. The decoder sees both scores and the features.

#pragma once

#include "learning/architecture.h"
#include "nn/layers.h"

namespace symbench::detectors::networks {

// One logit for each cell of 8 pixels. The input's sides must be at least 9 pixels.
nn::Network PmcNet(const learning::Architecture& architecture);

}  // namespace symbench::detectors::networks
