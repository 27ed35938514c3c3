#include "nn/d8.h"

#include <cmath>
#include <numbers>
#include <stdexcept>
#include <vector>

#include "ATen/ops/einsum.h"
#include "ATen/ops/tensor.h"

namespace symbench::nn {
namespace {

constexpr double kStepRad = std::numbers::pi / 4;

bool AreFields(int64_t channels) { return channels % kFieldChannels == 0; }

double Ring(double radius, double centre, double deviation) {
  const double value = std::exp(-0.5 * std::pow((radius - centre) / deviation, 2));
  return value < 1e-12 ? 0 : value;
}

// The value of every basis function at a point given in polar form.
std::vector<double> Functions(const Conv& conv, double radius, double angle_rad) {
  std::vector<double> values = {radius == 0 ? 1.0 : 0.0};
  const double off_centre = radius == 0 ? 0 : 1;
  if (conv.dilation > 1) {
    for (int direction = 0; direction < 8; ++direction) {
      const bool along = std::cos(angle_rad - direction * kStepRad) > 0.99;
      values.push_back(along ? off_centre * Ring(radius, conv.dilation, 0.4) : 0);
    }
    return values;
  }
  const int rings = conv.size / 2;
  for (int ring = 1; ring <= rings; ++ring) {
    const double radial = Ring(radius, ring, ring == rings ? 0.4 : 0.6);
    values.push_back(radial);
    for (int frequency = 1; frequency <= 3 * ring; ++frequency) {
      values.push_back(off_centre * radial * std::cos(frequency * angle_rad));
      values.push_back(off_centre * radial * std::sin(frequency * angle_rad));
    }
  }
  return values;
}

Tensor Basis(const Conv& conv) {
  const int half = conv.size / 2;
  std::vector<double> values;
  for (int element = 0; element < kFieldChannels; ++element) {
    for (int up = half; up >= -half; --up) {
      for (int right = -half; right <= half; ++right) {
        const double rotated = std::atan2(up, right) - element % 8 * kStepRad;
        const std::vector<double> here =
            Functions(conv, conv.dilation * std::hypot(right, up),
                      element < 8 ? rotated : std::numbers::pi - rotated);
        values.insert(values.end(), here.begin(), here.end());
      }
    }
  }
  const Tensor basis =
      at::tensor(values).view({kFieldChannels, conv.size * conv.size, -1}).transpose(1, 2);
  const Tensor length = basis.square().sum({2}, true).mean({0}, true).sqrt();
  return (basis / length).to(at::kFloat).contiguous();
}

// inverse(h) g at place 16 h + g.
Tensor Quotients() {
  std::vector<int64_t> table;
  for (int h = 0; h < kFieldChannels; ++h) {
    for (int g = 0; g < kFieldChannels; ++g) {
      const int rotation = h < 8 ? g - h : h - g;
      table.push_back(((h ^ g) & 8) + (rotation & 7));
    }
  }
  return at::tensor(table);
}

}  // namespace

D8Kernel::D8Kernel(int in_channels, const Conv& conv)
    : shape_{conv.channels, in_channels, conv.size, conv.size}, basis_(Basis(conv)) {
  const int64_t functions = basis_.size(1);
  const int64_t inputs = AreFields(in_channels) ? in_channels / kFieldChannels : in_channels;
  coefficients_.deviation = conv.start_gain * std::sqrt(2.0 / (in_channels * functions));
  if (AreFields(conv.channels)) {
    coefficients_.shape = {conv.channels / kFieldChannels, inputs, in_channels / inputs, functions};
  } else if (conv.size == 1) {
    coefficients_.shape = {conv.channels, inputs};
  } else {
    throw std::invalid_argument(conv.name + " has " + std::to_string(conv.channels) +
                                " channels, but a D8 layer needs a multiple of 16");
  }
}

Tensor D8Kernel::Expand(const Tensor& coefficients) const {
  const bool from_fields = AreFields(shape_[1]);
  if (!AreFields(shape_[0])) {
    return (from_fields ? coefficients.repeat_interleave(kFieldChannels, 1) / 4 : coefficients)
        .reshape(shape_);
  }
  const Tensor basis = basis_.to(coefficients.device());
  if (!from_fields) return at::einsum("oigb,hbt->ohigt", {coefficients, basis}).reshape(shape_);
  const Tensor filters = coefficients.index_select(2, Quotients().to(coefficients.device()))
                             .unflatten(2, {kFieldChannels, kFieldChannels});
  return at::einsum("oihgb,hbt->ohigt", {filters, basis}).reshape(shape_);
}

}  // namespace symbench::nn
