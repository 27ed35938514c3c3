#include "detectors/networks/networks.h"

#include <stdexcept>

#include "ATen/ops/upsample_bilinear2d.h"
#include "detectors/networks/dense_perceptron/network.h"
#include "detectors/networks/equisym/network.h"
#include "detectors/networks/frozen_backbone.h"
#include "detectors/networks/pmcnet/network.h"
#include "detectors/networks/resnet50/network.h"
#include "detectors/networks/unet/network.h"

namespace symbench::detectors::networks {

nn::Network NetworkOf(const learning::Architecture& architecture, const nn::NamedTensors& weights) {
  const std::string& name = architecture.network;
  if (name == "unet") return UNet(architecture);
  if (name == "resnet50" || name == "dinov2") return PlainEquiSym(architecture);
  if (name == "pmcnet") return PmcNet(architecture);
  if (name == "dense_perceptron") return SymVgg(architecture);
  if (name == "equisym") {
    const bool ours = weights.empty() || weights.contains("backbone.conv1.coefficients");
    return EquiSym(architecture, ours ? nn::Group::kD8 : nn::Group::kD8Expanded);
  }
  throw std::invalid_argument("there is no network '" + name + "'");
}

nn::Layout LayoutOf(const learning::Architecture& architecture, const nn::Network& network) {
  return nn::LayoutOf(network, InputChannels(architecture.frozen));
}

bool HasCellsOnCorners(const learning::Architecture& architecture) {
  return architecture.network != "unet" && architecture.frozen != learning::Frozen::kDinov2;
}

nn::Tensor Upsample(const learning::Architecture& architecture, const nn::Tensor& output,
                    int height, int width) {
  if (output.size(2) == height && output.size(3) == width) return output.to(at::kFloat);
  return at::upsample_bilinear2d(output.to(at::kFloat), {height, width},
                                 HasCellsOnCorners(architecture));
}

}  // namespace symbench::detectors::networks
