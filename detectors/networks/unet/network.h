// The U-Net of PIX2PER's Table 3 (Ronneberger, Fischer and Brox, 2015).
//
// Its authors give no layer sizes. This one has four poolings, padded 3x3 convolutions with batch
// normalisation, and transposed convolutions on the way up: 31,037,633 parameters at width 64.

#pragma once

#include "learning/architecture.h"
#include "nn/layers.h"

namespace symbench::detectors::networks {

// One logit for each pixel. The input's sides must be multiples of 16 times patch_px.
nn::Network UNet(const learning::Architecture& architecture);

}  // namespace symbench::detectors::networks
