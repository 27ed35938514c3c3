// How long and how fast to train. It holds no tensor, so that recipes can be read without LibTorch.

#pragma once

#include <vector>

namespace symbench::learning {

enum class Decay {
  kNone,
  kLinear,      // Up from 0 over the first 5 % of the steps, and down to 0 at the last.
  kPolynomial,  // DeepLab's (1 - t)^0.9.
  kTenths,      // EquiSym's: a tenth as fast from 49 %, from 74 % and from 99 % of the steps.
};

enum class Optimiser {
  kAdam,
  kMuon,  // Muon for each kernel that a normalisation follows, and Adam for the rest.
};

struct Schedule {
  int steps = 1000;
  double rate = 1e-3;  // The maximum learning rate.
  Decay decay = Decay::kNone;
  double weight_decay = 0;  // Decoupled, as in AdamW.
  int validations = 10;     // Evenly spaced, the last one after the last step.
  int seed = 1;
  Optimiser optimiser = Optimiser::kAdam;
};

struct History {
  std::vector<double> losses{};  // One for each step done.
  std::vector<double> scores{};  // One for each validation done.
};

// The learning rate of a step, counted from 0.
double RateAt(const Schedule& schedule, int step);

// Whether a validation follows once this many steps are done.
bool ValidatesAfter(const Schedule& schedule, int steps_done);

}  // namespace symbench::learning
