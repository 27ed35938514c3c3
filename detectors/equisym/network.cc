#include "detectors/equisym/network.h"

#include <string>
#include <vector>

#include "ATen/ops/cat.h"
#include "detectors/neural/deeplab.h"

namespace symbench {

nn::Network EquiSym(const Architecture& architecture, nn::Group group) {
  using nn::Tensor;
  return [=](nn::Layers& layers, const Tensor& input) -> std::vector<Tensor> {
    Tensor x = Encode(layers, architecture, {.layer4_dilations = {4, 4, 4}, .group = group}, input);
    for (const std::string number : {"1", "2"}) {
      x = layers.Convolve(x, {.name = "decoder_theta.conv" + number,
                              .channels = architecture.head_width,
                              .size = 3,
                              .norm = "decoder_theta.bn" + number,
                              .relu = true,
                              .group = group});
    }
    const int classes = architecture.symmetry == Symmetry::kReflection ? 9 : 22;
    const Tensor auxiliary =
        layers.Convolve(x, {.name = "decoder_theta.conv3", .channels = classes, .group = group});
    const Tensor foreground = auxiliary.softmax(1).slice(1, 1).sum(1, true).clamp(1e-5, 1 - 1e-5);
    const Tensor logits =
        layers.Convolve(at::cat({auxiliary, foreground}, 1),
                        {.name = "decoder_axis.conv1", .group = group, .start_gain = 0});
    return {logits, auxiliary};
  };
}

}  // namespace symbench
