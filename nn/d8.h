// Convolutions that commute with the 16 rotations and mirrorings of a regular octagon (Weiler and
// Cesa, 2019), as EquiSym uses them.
//
// Element 8f + k mirrors x if f = 1 and then rotates counter-clockwise by 45k degrees. Channels
// come in fields of 16, one for each element; a number of channels that is not a multiple of 16
// stands for scalars, such as colours or logits. A kernel between fields is
//
//   K[(o, h), (i, g)](p) = psi[o, i, inverse(h) g](inverse(h) p),
//
// where each filter psi is a learned sum of rings times angular harmonics. These span the kernels
// of the e2cnn library without its redundancy: 144 coefficients for a pair of fields at any
// dilation, where it has up to 3,380.

#pragma once

#include "nn/layers.h"

namespace symbench::nn {

inline constexpr int kFieldChannels = 16;

class D8Kernel {
 public:
  // Sizes are 1, 3 or 7, and only 3 may be dilated. A kernel that gives scalars has size 1.
  D8Kernel(int in_channels, const Conv& conv);

  // The learned tensor. It starts so that the kernel has variance 2 / fan-in.
  const Parameter& coefficients() const { return coefficients_; }

  // The ordinary kernel, [out, in, size, size].
  Tensor Expand(const Tensor& coefficients) const;

 private:
  Shape shape_;
  Tensor basis_;  // [element h, function, tap]: each function at inverse(h) p.
  Parameter coefficients_;
};

}  // namespace symbench::nn
