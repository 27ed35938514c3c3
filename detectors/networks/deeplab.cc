#include "detectors/networks/deeplab.h"

#include <algorithm>
#include <string>
#include <vector>

#include "ATen/ops/cat.h"
#include "ATen/ops/upsample_bilinear2d.h"
#include "detectors/networks/networks.h"
#include "nn/resnet.h"

namespace symbench::detectors::networks {
namespace {

using nn::Tensor;

// The published probabilities of dropout, which Architecture::dropout scales.
constexpr double kWideDropout = 0.5;
constexpr double kLastDropout = 0.1;

nn::ResNet DilatedResNet(const learning::Architecture& architecture, const Encoder& encoder) {
  nn::ResNet resnet = nn::ResNet50();
  resnet.prefix = "backbone.";
  resnet.stem_width = architecture.width;
  resnet.group = encoder.group;
  resnet.stages[2] = {.dilations = std::vector<int>(encoder.layer3_blocks, 2)};
  resnet.stages[3] = {
      .dilations = {encoder.layer4_dilations.begin(), encoder.layer4_dilations.end()}};
  int width = architecture.width;
  for (nn::ResNetStage& stage : resnet.stages) {
    stage.width = std::min(width, architecture.max_width);
    stage.dilations.resize(std::min<size_t>(stage.dilations.size(), architecture.max_blocks));
    width *= 2;
  }
  return resnet;
}

}  // namespace

nn::Tensor Adapt(nn::Layers& layers, int channels, const nn::Tensor& features) {
  return layers.Convolve(
      features, {.name = "adapter.conv", .channels = channels, .norm = "adapter.bn", .relu = true});
}

nn::Tensor Encode(nn::Layers& layers, const learning::Architecture& architecture,
                  const Encoder& encoder, const nn::Tensor& input) {
  const auto unit = [&](const nn::Tensor& x, const std::string& name, const std::string& norm,
                        int dilation = 0) {
    return layers.Convolve(x, {.name = "aspp." + name,
                               .channels = architecture.head_width,
                               .size = dilation == 0 ? 1 : 3,
                               .dilation = std::max(dilation, 1),
                               .norm = "aspp." + norm,
                               .relu = true,
                               .group = encoder.group});
  };
  const nn::Tensor features =
      architecture.frozen == learning::Frozen::kNone
          ? nn::RunResNet(layers, DilatedResNet(architecture, encoder), input).back()
          : Adapt(layers, 2 * architecture.head_width, input);
  std::vector<nn::Tensor> branches;
  for (int i = 0; i < 4; ++i) {
    const std::string name = "aspp" + std::to_string(i + 1);
    branches.push_back(
        unit(features, name + ".atrous_conv", name + ".bn", i * architecture.atrous_rate));
  }
  const bool plain = encoder.group == nn::Group::kNone;
  const nn::Tensor pooled =
      unit(features.mean({2, 3}, true), plain ? "global_avg_pool.1" : "global_avg_pool.conv",
           plain ? "global_avg_pool.2" : "global_avg_pool.bn");
  branches.push_back(pooled.expand_as(branches[0]).contiguous(at::MemoryFormat::ChannelsLast));
  return layers.Dropout(unit(at::cat(branches, 1), "conv1", "bn1"),
                        plain ? kWideDropout * architecture.dropout : 0);
}

nn::Tensor Refine(const learning::Architecture& architecture, const nn::Tensor& features) {
  if (architecture.decoder_scale == 1) return features;
  const bool corners = HasCellsOnCorners(architecture);
  const auto side = [&](int axis) {
    return (features.size(axis) - corners) * architecture.decoder_scale + corners;
  };
  return at::upsample_bilinear2d(features.contiguous(at::MemoryFormat::ChannelsLast),
                                 {side(2), side(3)}, corners);
}

nn::Tensor Decode(nn::Layers& layers, const learning::Architecture& architecture,
                  const nn::Tensor& features) {
  const auto name = [](int index) { return "decoder_axis.last_conv." + std::to_string(index); };
  const auto unit = [&](const nn::Tensor& x, int index, double dropout) {
    const nn::Conv conv = {.name = name(index),
                           .channels = architecture.head_width,
                           .size = 3,
                           .norm = name(index + 1),
                           .relu = true};
    return layers.Dropout(layers.Convolve(x, conv), dropout * architecture.dropout);
  };
  return layers.Convolve(
      unit(unit(Refine(architecture, features), 0, kWideDropout), 4, kLastDropout),
      {.name = name(8), .bias = true});
}

}  // namespace symbench::detectors::networks
