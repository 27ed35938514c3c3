// Opens the shared library behind engine.h.

#pragma once

#include "absl/status/statusor.h"
#include "detectors/neural/engine.h"

namespace symbench {

// The first call loads LibTorch. May be called from several threads at once.
absl::StatusOr<const Engine*> LoadEngine();

}  // namespace symbench
