// What networks are written against.
//
// A network is a plain function that calls Layers and LibTorch's own operators, and names its
// weights. The one function is then run in three ways: to list the weights (layout.h), with
// gradients for training (eager.h), and folded and packed for inference (folded.h).

#pragma once

#include <functional>
#include <string>
#include <vector>

#include "nn/tensor.h"

namespace symbench::nn {

// How a convolution's kernel is tied together and stored.
enum class Group {
  kNone,        // NAME.weight is the kernel.
  kD8,          // NAME.coefficients are expanded by d8.h.
  kD8Expanded,  // NAME.filter is the kernel, as the e2cnn library saves it.
};

// A square convolution, padded with zeros so that stride 1 keeps the size, and what follows it.
struct Conv {
  std::string name{};
  int channels = 1;
  int size = 1;
  int stride = 1;
  int dilation = 1;
  std::string norm{};  // The name of a batch normalisation after it, if any.
  bool bias = false;
  bool relu = false;
  Group group = Group::kNone;
  double start_gain = 1;  // The kernel starts normal with deviation gain * sqrt(2 / fan-in).
  double start_bias = 0;
};

// A named tensor of a network, and how it starts: normal with this mean and deviation.
struct Parameter {
  Shape shape{};
  double mean = 0;
  double deviation = 0;
  bool orthonormal_rows = false;  // Made so afterwards, as a matrix of shape[0] rows.
  bool learned = true;            // Running statistics are not.
};

class Layers {
 public:
  virtual ~Layers() = default;

  // ReLU(norm(conv(x)) + shortcut), with whichever of these parts are present.
  Tensor Convolve(const Tensor& x, const Conv& conv, const Tensor& shortcut = {}) {
    return Apply(x, conv, shortcut);
  }

  // A tensor for the network to use as it likes.
  virtual Tensor Get(const std::string& name, const Parameter& parameter) = 0;

  // Changes nothing except in training.
  virtual Tensor Dropout(const Tensor& x, double /*probability*/) { return x; }

 private:
  virtual Tensor Apply(const Tensor& x, const Conv& conv, const Tensor& shortcut) = 0;
};

// The main output comes first.
using Network = std::function<std::vector<Tensor>(Layers& layers, const Tensor& input)>;

}  // namespace symbench::nn
