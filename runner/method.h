// A method under test: a detector that is ready to run, or predictions that were made elsewhere.

#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "detectors/detector.h"

namespace symbench::runner {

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

  // False where `version` cannot tell that the answers have changed, as for a caller's own class.
  bool cached = true;

  bool stored() const { return max_results == 0; }
};

// A built-in detector by name. A setting that it does not accept is an error.
absl::StatusOr<Method> MakeMethod(std::string_view name, const DetectorOptions& options);

// What a version gains where networks run on this device, which rounds in its own way.
std::string_view DeviceVersion(Device device);

}  // namespace symbench::runner
