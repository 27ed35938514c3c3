// The experiments that hold our own detectors to what the manual says of them.

#pragma once

#include "benchmark/experiment.h"

namespace symbench {

// mirror_match against every other detector on PIX2PER, under each protocol that is hard to game.
Experiment MirrorMatchLead();

// Top axes on photographs with one axis each, as they are and turned.
Experiment TurnedPhotos();

}  // namespace symbench
