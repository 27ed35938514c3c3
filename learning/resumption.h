// What passes between the trainer and the optimiser, which runs in the plugin.

#pragma once

#include <functional>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "core/settings.h"
#include "learning/compute.h"
#include "learning/schedule.h"
#include "nn/tensor_file.h"

namespace symbench::learning {

// How a run is kept, and taken up again.
struct Resumption {
  std::optional<nn::TensorFile> checkpoint{};
  // Called between steps. `checkpoint` gives the state so far as a safetensors file with this
  // metadata.
  std::function<absl::Status(const History&,
                             const std::function<std::string(const Settings&)>& checkpoint)>
      observe{};
};

struct TrainedWeights {
  std::string safetensors{};  // Those that validated best, with float16 kernels and no metadata.
  History history{};
  Precision precision = Precision::kFloat32;  // As used; never kFastest.
};

}  // namespace symbench::learning
