// Something to be measured: a detector, ready to run, or a folder of predictions.

#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "detectors/detector.h"

namespace symbench {

struct Candidate {
  DetectorInfo info{};
  std::string version{};  // Its source hash and options.
  std::shared_ptr<const Detector> detector{};
  // The most axes and centres kept for an image. 0 marks stored predictions, which are taken
  // exactly as they are and never copied to the cache.
  int max_results = 0;
  // The seconds that it has spent on this thread's pictures, where that is not the thread's own
  // CPU time.
  double (*clock)() = nullptr;

  bool stored() const { return max_results == 0; }
};

// A built-in detector by name. A setting that it does not accept is an error.
absl::StatusOr<Candidate> MakeCandidate(std::string_view name, const DetectorOptions& options);

}  // namespace symbench
