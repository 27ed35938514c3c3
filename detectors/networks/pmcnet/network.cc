#include "detectors/networks/pmcnet/network.h"

#include <cmath>
#include <numbers>
#include <string>
#include <vector>

#include "ATen/ops/arange.h"
#include "ATen/ops/cat.h"
#include "ATen/ops/stack.h"
#include "detectors/networks/deeplab.h"

namespace symbench::detectors::networks {
namespace {

// In this file, maps are [batch, y, x, channel].
using nn::Tensor;

// Clockwise from straight up. There are as many axes.
constexpr int kDirections = 8;
constexpr int kPairs = kDirections * kDirections;

// The matrix that reads a line of cells `shift` further on, with linear interpolation.
//
// The authors scale coordinates as if the corners were aligned, and then sample as if they were
// not, which moves samples by up to half a cell. Their weights were trained so, and we keep it.
Tensor Shifter(int64_t cells, double shift, const at::TensorOptions& options) {
  const auto last = static_cast<double>(cells - 1);
  const nn::Tensor index = at::arange(cells, at::kDouble);
  const nn::Tensor place = ((index + shift).clamp(0, last) * (1 + 1 / last) - 0.5).clamp(0, last);
  return (1 - (place.unsqueeze(1) - index).abs()).relu().to(options);
}

// The map as seen in each direction at `radius` and at twice that: 16 maps, by direction first.
std::vector<nn::Tensor> SamplePolar(const nn::Tensor& map, int radius) {
  std::vector<nn::Tensor> samples;
  for (int direction = 0; direction < kDirections; ++direction) {
    const double angle = direction * std::numbers::pi / 4;
    for (const int reach : {radius, 2 * radius}) {
      const nn::Tensor down = Shifter(map.size(1), -reach * std::cos(angle), map.options());
      const nn::Tensor across = Shifter(map.size(2), reach * std::sin(angle), map.options());
      samples.push_back(across.matmul(down.matmul(map.flatten(2)).view(map.sizes())));
    }
  }
  return samples;
}

nn::Tensor Dot(const nn::Tensor& a, const nn::Tensor& b) { return (a * b).sum(-1, true); }

nn::Tensor InverseLength(const nn::Tensor& vectors) {
  return Dot(vectors, vectors).clamp_min(1e-24).rsqrt();
}

nn::Tensor Unit(const nn::Tensor& vectors) { return vectors * InverseLength(vectors); }

// [axis, direction]: the direction's mirror image about the axis.
nn::Tensor Partners(at::Device device) {
  const nn::Tensor index = at::arange(kDirections, at::device(device).dtype(at::kLong));
  return (kDirections - 1 - index - index.unsqueeze(1)).remainder(kDirections);
}

// [axis, direction]: the 64 entries of a branch's 8x8x8 kernel that pair mirror images.
nn::Tensor PairWeights(nn::Layers& layers, const std::string& branch) {
  const nn::Tensor kernel = layers.Get(
      branch + ".kernel.learnable_kernel",
      {.shape = {kDirections, kDirections, kDirections}, .deviation = 1, .orthonormal_rows = true});
  return kernel.gather(2, Partners(kernel.device()).unsqueeze(2)).squeeze(2);
}

// Both the place q of a sample and the direction a within its descriptor are mirrored.
nn::Tensor MatchSelfSimilarity(const nn::Tensor& features, int radius, const nn::Tensor& weights) {
  const nn::Tensor centre = Unit(features);
  std::vector<nn::Tensor> cosines = SamplePolar(features, radius);
  for (nn::Tensor& sample : cosines) sample = Dot(centre, sample) * InverseLength(sample);
  const nn::Tensor descriptor = Unit(at::cat(cosines, -1).relu());
  // From [(q, radius), cell, (a, radius)] to [(q, a), both radii, cell].
  const nn::Tensor region = at::stack(SamplePolar(descriptor, 2 * radius))
                                .view({kDirections, 2, -1, kDirections, 2})
                                .permute({0, 3, 1, 4, 2})
                                .reshape({kPairs, 4, -1});
  const nn::Tensor partners = Partners(features.device());
  std::vector<nn::Tensor> scores;
  for (int axis = 0; axis < kDirections; ++axis) {
    const nn::Tensor mirrored =
        (kDirections * partners[axis].unsqueeze(1) + partners[axis]).flatten();
    const nn::Tensor agreement = (region * region.index_select(0, mirrored)).sum(1);
    scores.push_back(weights[axis].outer(weights[axis]).flatten().matmul(agreement));
  }
  return at::stack(scores, 1).view({features.size(0), features.size(1), features.size(2), -1});
}

nn::Tensor MatchFeatures(const nn::Tensor& features, int radius, const nn::Tensor& weights) {
  // [batch, y, x, direction, (radius, channel)].
  const nn::Tensor around = Unit(at::stack(SamplePolar(features, 2 * radius), 3))
                                .unflatten(3, {kDirections, 2})
                                .flatten(4);
  const nn::Tensor agreement = around.matmul(around.transpose(3, 4)).flatten(3);
  const nn::Tensor partners = Partners(features.device()).unsqueeze(2);
  const nn::Tensor kernel = weights.new_zeros({kDirections, kDirections, kDirections})
                                .scatter(2, partners, weights.unsqueeze(2));
  return agreement.matmul(kernel.flatten(1).t());
}

nn::Tensor Confidence(const nn::Tensor& scores) { return scores.softmax(-1).amax(-1, true); }

}  // namespace

nn::Network PmcNet(const learning::Architecture& architecture) {
  return [architecture](nn::Layers& layers, const nn::Tensor& input) -> std::vector<nn::Tensor> {
    const nn::Tensor features = Encode(layers, architecture, {.layer3_blocks = 23}, input)
                                    .permute({0, 2, 3, 1})
                                    .to(at::kFloat)
                                    .contiguous();
    const int radius = architecture.polar_radius;
    const nn::Tensor similar =
        MatchSelfSimilarity(features, radius, PairWeights(layers, "sym_det"));
    const nn::Tensor alike = MatchFeatures(features, radius, PairWeights(layers, "res_sym_det"));
    const nn::Tensor all =
        at::cat({Confidence(similar), similar, Confidence(alike), alike, features}, -1);
    return {Decode(layers, architecture, all.permute({0, 3, 1, 2}))};
  };
}

}  // namespace symbench::detectors::networks
