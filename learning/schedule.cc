#include "learning/schedule.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace symbench::learning {

double RateAt(const Schedule& schedule, int step) {
  const double done = static_cast<double>(step) / schedule.steps;
  switch (schedule.decay) {
    case Decay::kNone:
      break;
    case Decay::kLinear:
      return schedule.rate * std::min(20.0 * (step + 1) / schedule.steps, 1.0) * (1 - done);
    case Decay::kPolynomial:
      return schedule.rate * std::pow(1 - done, 0.9);
    case Decay::kTenths:
      return schedule.rate * std::pow(0.1, (done >= 0.49) + (done >= 0.74) + (done >= 0.99));
  }
  return schedule.rate;
}

bool ValidatesAfter(const Schedule& schedule, int steps_done) {
  const auto due = [&](int64_t steps) { return steps * schedule.validations / schedule.steps; };
  return due(steps_done) > due(steps_done - 1);
}

}  // namespace symbench::learning
