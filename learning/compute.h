// How a network is run. None of it belongs to a recipe, since it depends on the machine.

#pragma once

#include <string>
#include <vector>

#include "core/device.h"

namespace symbench::learning {

// The arithmetic of convolutions.
enum class Precision {
  kFloat32,
  kBfloat16,
  kFastest,  // bfloat16 on a GPU, and on a CPU that has instructions for it.
};

// As users name them, in the order of the enumeration.
inline std::vector<std::string> PrecisionNames() { return {"float32", "bfloat16", "fastest"}; }

struct Compute {
  Device device = Device::kCpu;
  Precision precision = Precision::kFloat32;
  int threads = 1;  // Of training. Another number rounds sums differently, and gives other weights.
};

}  // namespace symbench::learning
