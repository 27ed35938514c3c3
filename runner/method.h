// A method under test: a detector that is ready to run, or predictions that were made elsewhere.

#pragma once

#include <memory>
#include <string>
#include <string_view>

#include <functional>
#include <limits>
#include "absl/status/statusor.h"
#include "detectors/detector.h"

namespace symbench::runner {

// When the cache may answer in a method's place.
enum class Reuse {
  kAlways,     // Its version names all that its answers depend on.
  kNever,      // As for a caller's own class.
  kWithinRun,  // A program, which may read anything. See resumption.h.
  kDeclared,   // A program whose user has said what it reads.
};

struct Method {
  DetectorInfo info{};
  std::string version{};  // Its source hash and options.
  std::shared_ptr<const Detector> detector{};
  // The maximum number of axes and centres kept for an image. 0 marks stored predictions, which are
  // taken exactly as they are and never copied to the cache.
  int max_results = 0;
  // The seconds that it has spent on this thread's images, where that is not the thread's own
  // CPU time.
  double (*clock)() = nullptr;

  Reuse reuse = Reuse::kAlways;

  std::string note{};  // What a reader of its scores should know.

  // Set by Resumable: the run whose answers it shares, and what ends that run.
  std::string run{};
  std::function<void()> end_run = [] {};

  bool stored() const { return max_results == 0; }

  // How many axes, or centres, to take from a map that comes without a list.
  int results_from_maps() const {
    return stored() || max_results == std::numeric_limits<int>::max()
               ? DetectorOptions().max_results
               : max_results;
  }
};

// A built-in detector by name. A setting that it does not accept is an error.
absl::StatusOr<Method> MakeMethod(std::string_view name, const DetectorOptions& options);

// What a version gains where networks run on this device, which rounds in its own way.
std::string_view DeviceVersion(Device device);

}  // namespace symbench::runner
