// Methods of the user's that take part in the experiments like built-in detectors.

#pragma once

#include <string>
#include <vector>
#include "absl/status/statusor.h"
#include "datasets/dataset.h"
#include "runner/external/program.h"
#include "runner/resumption.h"
#include "runner/work.h"

namespace symbench::benchmark {

struct OwnMethod {
  std::string text{};  // As `compare` takes it.
  runner::Method method{};
  Device device = Device::kCpu;

  // The method for a data set. A predictions folder is Unavailable for all but the files that it is
  // of.
  absl::StatusOr<runner::Method> For(const datasets::DatasetPtr& dataset) const;
};

// Those of `texts` that are not the plain name of a built-in detector. Their names must differ from
// each other and from those.
absl::StatusOr<std::vector<OwnMethod>> OpenOwnMethods(
    const std::vector<std::string>& texts, const runner::external::ProgramOptions& program,
    const runner::WorkOptions& work, runner::Recheck recheck);

}  // namespace symbench::benchmark
