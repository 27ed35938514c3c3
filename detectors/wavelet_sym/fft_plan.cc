#include "detectors/wavelet_sym/fft_plan.h"

#include <algorithm>
#include <functional>
#include <numbers>

#include "opencv2/core.hpp"

namespace symbench::detectors::wavelet_sym {
namespace {

// Largest first, because the first pass needs no twiddle factors.
std::vector<int> Radices(int length) {
  std::vector<int> radices;
  for (; length % 4 == 0; length /= 4) radices.push_back(4);
  for (int prime = 2; length > 1; ++prime) {
    for (; length % prime == 0; length /= prime) radices.push_back(prime);
  }
  std::ranges::sort(radices, std::greater());
  return radices;
}

std::vector<int> PowersOfAGenerator(int prime) {
  for (int generator = 2;; ++generator) {
    std::vector<int> powers = {1};
    for (int power = generator; power != 1; power = power * generator % prime) {
      powers.push_back(power);
    }
    if (std::ssize(powers) == prime - 1) return powers;
  }
}

}  // namespace

FftPlan::FftPlan(int length)
    : length(length), radices(Radices(length)), order(length), roots(length) {
  for (int i = 0; i < length; ++i) {
    roots[i] = std::polar(1.0, 2 * std::numbers::pi * i / length);
    int digits = i;
    for (const int radix : radices) {
      order[i] = order[i] * radix + digits % radix;
      digits /= radix;
    }
  }
}

RaderPlan::RaderPlan(int prime)
    : powers(PowersOfAGenerator(prime)),
      length(Radices(prime - 1).front() < 30 ? prime - 1 : cv::getOptimalDFTSize(2 * prime - 3)) {}

}  // namespace symbench::detectors::wavelet_sym
