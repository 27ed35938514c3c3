// The experiments of our own, which stand for no published result.

#pragma once

#include "benchmark/experiment.h"

namespace symbench::benchmark {

// mirror_match against every other detector on PIX2PER, under each protocol that is hard to game.
Experiment MirrorMatchLead();

// Top axes on photographs with one axis each, as they are and rotated.
Experiment RotatedPhotos();

// Every detector on generated scenes with exact truth. It needs no data.
Experiment MirroredScenesExperiment();

// Success against clutter, displacement, tilt and size, and cost against the primitives.
Experiment Breakdown();

// The audit of every detector.
Experiment HumanAgreement();

}  // namespace symbench::benchmark
