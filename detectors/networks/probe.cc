#include "detectors/networks/probe.h"

#include <cmath>
#include <functional>
#include <numeric>

namespace symbench::detectors::networks {

std::vector<float> ProbeNoise(const std::string& name, int64_t count) {
  const uint64_t base = std::accumulate(name.begin(), name.end(), uint64_t{0}) << 32;
  std::vector<float> noise(count);
  for (int64_t i = 0; i < count; ++i) {
    uint64_t x = (base + i) * 0x9E3779B97F4A7C15;
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
    x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
    noise[i] = static_cast<float>((x ^ (x >> 31)) >> 40) * 0x1p-23F - 1;
  }
  return noise;
}

std::vector<float> ProbeValues(const std::string& name, const std::vector<int64_t>& shape) {
  const int64_t count = std::reduce(shape.begin(), shape.end(), int64_t{1}, std::multiplies());
  double mean = 0, reach = 0.1;
  if (shape.size() == 4) {
    reach = std::sqrt(6.0 * static_cast<double>(shape[0]) / static_cast<double>(count));
  } else if (name.ends_with("learnable_kernel")) {
    reach = 1;
  } else if (name.ends_with("running_var")) {
    mean = 1;
  } else if (name.ends_with("weight")) {
    mean = name.find(".bn3.") == std::string::npos ? 1 : 0.25;
    reach *= mean;
  }
  std::vector<float> values = ProbeNoise(name, count);
  for (float& value : values) value = static_cast<float>(mean + reach * value);
  return values;
}

}  // namespace symbench::detectors::networks
