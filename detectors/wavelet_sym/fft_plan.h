// The set-up of a mixed-radix Fourier transform of one length. fft-inl.h runs it.

#pragma once

#include <complex>
#include <vector>

namespace symbench::detectors::wavelet_sym {

struct FftPlan {
  // Any length from 1. Takes time and memory in proportion to it.
  explicit FftPlan(int length);

  int length;
  // One pass each. Their product is the length; each is 2, 4 or an odd prime.
  std::vector<int> radices;
  // The transform works in place, and expects input number order[i] at position i.
  std::vector<int> order;
  // exp(2 pi i k / length).
  std::vector<std::complex<float>> roots;
};

// Rader's algorithm turns the transform of a large prime length into a correlation, which two
// transforms of a rounder length compute.
struct RaderPlan {
  explicit RaderPlan(int prime);

  // g^m modulo the prime for m below prime - 1, where g is such that these are all different.
  std::vector<int> powers;
  // Of the correlation: prime - 1 if that has only small factors, else enough not to wrap round.
  int length;
};

}  // namespace symbench::detectors::wavelet_sym
