// The experiments that set models beside people.

#pragma once

#include "benchmark/experiment.h"

namespace symbench {

// The audit of every detector.
Experiment HumanAgreement();

// One participant against the consensus, and agreement against the number of participants.
Experiment Pix2perAnnotators();

// Suchan et al.: how many of a picture's patches are symmetric, and what predicts people's ratings.
Experiment SemanticTable3();
Experiment SemanticTable4();

}  // namespace symbench
