// The experiments of the PIX2PER paper (Muradás Odriozola et al., 2026).

#pragma once

#include "benchmark/experiment.h"

namespace symbench::benchmark {

// Table 1: the mix of elements in the images for pretraining.
Experiment Pix2perTable1();

// Table 2: WF1 of every detector on the 400 images, beside the published rows.
Experiment Pix2perTable2();

// Table 3: what synthetic pretraining does for a U-Net.
Experiment Pix2perTable3();

// Figure 3: the directions, lengths and numbers of the axes that people drew.
Experiment Pix2perFigure3();

// One participant against the consensus, and agreement against the number of participants.
Experiment Pix2perAnnotators();

}  // namespace symbench::benchmark
