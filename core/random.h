// Seeded random numbers that are the same with every compiler and standard library.
//
// Give each item its own stream, Random(seed, "what it is for", index), so that threads and order
// never change a result.

#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace symbench {

// SplitMix64 (Steele, Lea and Flood, 2014).
class Random {
 public:
  explicit Random(uint64_t seed, std::string_view purpose = {}, uint64_t index = 0);

  uint64_t Bits() {
    uint64_t x = state_ += 0x9E3779B97F4A7C15;
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
    x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
    return x ^ (x >> 31);
  }

  // Uniform in [low, high).
  double Uniform(double low = 0, double high = 1) {
    return low + (high - low) * static_cast<double>(Bits() >> 11) * 0x1p-53;
  }

  // Uniform over low..high, both included.
  int Integer(int low, int high) {
    const auto count = static_cast<uint64_t>(int64_t{high} - low + 1);
    return static_cast<int>(low + static_cast<int64_t>(((Bits() >> 32) * count) >> 32));
  }

  bool Chance(double probability) { return Uniform() < probability; }

  double Normal(double mean = 0, double deviation = 1);

  template <typename T>
  void Shuffle(std::vector<T>& values) {
    for (int i = static_cast<int>(values.size()) - 1; i > 0; --i) {
      std::swap(values[i], values[Integer(0, i)]);
    }
  }

 private:
  uint64_t state_;
};

// Seeds this thread's generator of OpenCV, which its random forests draw from, and later puts its
// state back.
class OpenCvSeed {
 public:
  explicit OpenCvSeed(int seed);
  ~OpenCvSeed();
  OpenCvSeed(const OpenCvSeed&) = delete;
  OpenCvSeed& operator=(const OpenCvSeed&) = delete;

 private:
  uint64_t before_;
};

}  // namespace symbench
