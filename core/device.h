// Where networks run.

#pragma once

#include <cstdint>

namespace symbench {

enum class Device : uint8_t { kCpu, kCuda };

}  // namespace symbench
