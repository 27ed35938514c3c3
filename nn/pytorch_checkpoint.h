// The zip archives that torch.save has written since PyTorch 1.6. No code in one is ever run.

#pragma once

#include <string_view>

#include "absl/status/statusor.h"
#include "nn/tensor_file.h"

namespace symbench::nn {

bool IsPyTorchCheckpoint(std::string_view bytes);

// The floating-point tensors of the dictionary "state_dict", or else of the outermost one, without
// the "module." that DataParallel puts before their names. All else, such as an optimiser's state,
// is passed over, and so is the device that a tensor was on.
absl::StatusOr<TensorFile> ParsePyTorchCheckpoint(std::string_view bytes);

}  // namespace symbench::nn
