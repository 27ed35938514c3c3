// PIX2PER's Table 2: WF1 of every detector on its 400 images, beside the published rows.

#pragma once

#include "benchmark/experiment.h"

namespace symbench {

Experiment Pix2perTable2();

}  // namespace symbench
