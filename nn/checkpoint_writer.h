// For tests: checkpoints laid out as the authors of EquiSym and PMCNet save theirs.

#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace symbench::nn {

struct CheckpointTensor {
  std::vector<int64_t> shape{};
  std::vector<float> values{};  // Row by row. A single value fills the whole shape.
};

// A PyTorch archive of a dictionary with an argparse.Namespace, an optimiser's state and
// "state_dict", whose tensors are on a GPU and have "module." before their names. `pickle`
// replaces its table of contents.
std::string WriteCheckpoint(const std::map<std::string, CheckpointTensor>& tensors,
                            std::optional<std::string_view> pickle = {});

std::string CheckpointPickle(const std::map<std::string, CheckpointTensor>& tensors);

}  // namespace symbench::nn
