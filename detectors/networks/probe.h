// Made-up weights that any program can make again from a tensor's name, for comparing networks
// with their authors' programs without trained weights.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace symbench::detectors::networks {

// Uniform in [-1, 1): SplitMix64's mix of the index and the sum of the name's bytes.
std::vector<float> ProbeNoise(const std::string& name, int64_t count);

// That noise, scaled to suit the kind of tensor that the name and the shape show.
std::vector<float> ProbeValues(const std::string& name, const std::vector<int64_t>& shape);

}  // namespace symbench::detectors::networks
