#include "detectors/networks/equisym/network.h"

#include <string>
#include <vector>

#include "ATen/ops/cat.h"
#include "detectors/networks/deeplab.h"

namespace symbench::detectors::networks {

nn::Network EquiSym(const learning::Architecture& architecture, nn::Group group) {
  using nn::Tensor;
  return [=](nn::Layers& layers, const nn::Tensor& input) -> std::vector<nn::Tensor> {
    nn::Tensor x =
        Encode(layers, architecture, {.layer4_dilations = {4, 4, 4}, .group = group}, input);
    x = Refine(architecture, x);
    for (const std::string number : {"1", "2"}) {
      x = layers.Convolve(x, {.name = "decoder_theta.conv" + number,
                              .channels = architecture.head_width,
                              .size = 3,
                              .norm = "decoder_theta.bn" + number,
                              .relu = true,
                              .group = group});
    }
    const int classes = architecture.symmetry == Symmetry::kReflection ? 9 : 22;
    const nn::Tensor auxiliary =
        layers.Convolve(x, {.name = "decoder_theta.conv3", .channels = classes, .group = group});
    const nn::Tensor foreground =
        auxiliary.softmax(1).slice(1, 1).sum(1, true).clamp(1e-5, 1 - 1e-5);
    const nn::Tensor logits =
        layers.Convolve(at::cat({auxiliary, foreground}, 1),
                        {.name = "decoder_axis.conv1", .group = group, .start_gain = 0});
    return {logits, auxiliary};
  };
}

}  // namespace symbench::detectors::networks
