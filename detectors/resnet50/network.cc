#include "detectors/resnet50/network.h"

#include <vector>

#include "detectors/neural/deeplab.h"

namespace symbench {

nn::Network PlainEquiSym(const Architecture& architecture) {
  return [architecture](nn::Layers& layers, const nn::Tensor& input) {
    return std::vector{Decode(layers, architecture, Encode(layers, architecture, {}, input))};
  };
}

}  // namespace symbench
