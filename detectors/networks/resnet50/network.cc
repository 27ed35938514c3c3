#include "detectors/networks/resnet50/network.h"

#include <vector>

#include "detectors/networks/deeplab.h"

namespace symbench::detectors::networks {

nn::Network PlainEquiSym(const learning::Architecture& architecture) {
  return [architecture](nn::Layers& layers, const nn::Tensor& input) {
    return std::vector{Decode(layers, architecture, Encode(layers, architecture, {}, input))};
  };
}

}  // namespace symbench::detectors::networks
