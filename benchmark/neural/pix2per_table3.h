// PIX2PER's Table 3: what synthetic pretraining does for a U-Net.

#pragma once

#include "benchmark/experiment.h"

namespace symbench {

Experiment Pix2perTable3();

}  // namespace symbench
