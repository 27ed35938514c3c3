// PIX2PER's Figure 3: the directions, lengths and numbers of the axes that people drew.

#pragma once

#include "benchmark/experiment.h"

namespace symbench {

Experiment Pix2perFigure3();

}  // namespace symbench
