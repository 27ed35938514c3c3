// The tensors that a network needs: their names, shapes and starting values.

#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "nn/d8.h"
#include "nn/layers.h"

namespace symbench::nn {

inline constexpr double kNormEpsilon = 1e-5;

// A convolution, with the names of its tensors.
struct ConvLayout {
  Conv conv{};
  std::string kernel{};
  std::string bias{};  // Empty if it has none.
  std::string norm{};  // Goes before "weight", "bias", "running_mean" and "running_var".
  // How many neighbouring channels share one mean, variance, scale and shift.
  int norm_channels = 1;
  std::optional<D8Kernel> tying{};
};

struct Layout {
  std::map<std::string, ConvLayout> convs{};
  std::map<std::string, Parameter> parameters{};
};

// Follows the network over a small input with this many channels, computing no convolution.
Layout LayoutOf(const Network& network, int input_channels = 3);

// The ordinary kernel of a convolution, [out, in, size, size].
Tensor KernelOf(const ConvLayout& layout, const NamedTensors& weights);

// Each tensor depends only on the seed, its name and its shape.
NamedTensors StartingWeights(const Layout& layout, uint64_t seed);

// Float copies of the tensors that the layout names; others are left out. Throws, naming the
// tensor, if one is missing, has another shape (giving both) or is not finite.
NamedTensors MatchWeights(const Layout& layout, const NamedTensors& offered);

// A checkpoint of the e2cnn library with each NAME.filter that it lacks, as it does if it was saved
// in training mode, made from NAME.weights and the basis stored beside them.
NamedTensors WithFilters(const Layout& layout, NamedTensors checkpoint);

// The number of values that training changes.
int64_t CountLearned(const Layout& layout);

// Such as "64x3x7x7", or "scalar".
std::string ShapeText(at::IntArrayRef shape);

}  // namespace symbench::nn
