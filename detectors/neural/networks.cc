#include "detectors/neural/networks.h"

#include <stdexcept>

#include "ATen/ops/upsample_bilinear2d.h"
#include "detectors/dense_perceptron/network.h"
#include "detectors/equisym/network.h"
#include "detectors/pmcnet/network.h"
#include "detectors/resnet50/network.h"
#include "detectors/unet/network.h"

namespace symbench {

nn::Network NetworkOf(const Architecture& architecture, const nn::NamedTensors& weights) {
  const std::string& name = architecture.network;
  if (name == "unet") return UNet(architecture);
  if (name == "resnet50") return PlainEquiSym(architecture);
  if (name == "pmcnet") return PmcNet(architecture);
  if (name == "dense_perceptron") return SymVgg(architecture);
  if (name == "equisym") {
    const bool ours = weights.empty() || weights.contains("backbone.conv1.coefficients");
    return EquiSym(architecture, ours ? nn::Group::kD8 : nn::Group::kD8Expanded);
  }
  throw std::invalid_argument("there is no network '" + name + "'");
}

nn::Tensor Upsample(const Architecture& architecture, const nn::Tensor& output, int height,
                    int width) {
  return at::upsample_bilinear2d(output.to(at::kFloat), {height, width},
                                 /*align_corners=*/architecture.network != "unet");
}

}  // namespace symbench
