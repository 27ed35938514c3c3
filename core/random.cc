#include "core/random.h"

#include <cmath>
#include <numbers>

#include "opencv2/core.hpp"

namespace symbench {

Random::Random(uint64_t seed, std::string_view purpose, uint64_t index) : state_(seed) {
  for (const unsigned char letter : purpose) state_ = Bits() ^ letter;
  state_ = Bits() ^ index;
  state_ = Bits();
}

double Random::Normal(double mean, double deviation) {
  const double radius = std::sqrt(-2 * std::log(1 - Uniform()));
  return mean + deviation * radius * std::cos(2 * std::numbers::pi * Uniform());
}

OpenCvSeed::OpenCvSeed(int seed) : before_(cv::theRNG().state) { cv::setRNGSeed(seed); }

OpenCvSeed::~OpenCvSeed() { cv::theRNG().state = before_; }

}  // namespace symbench
