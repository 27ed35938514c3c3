#include "detectors/wavelet_sym/votes.h"

#include <algorithm>
#include <cmath>

#include "Eigen/Core"
#include "detectors/wavelet_sym/edges.h"

namespace symbench::detectors::wavelet_sym {
namespace {

float Intersection(const Histogram& first, const Histogram& second) {
  using Bins = Eigen::Map<const Eigen::Array<float, kBins, 1>>;
  return Bins(first.data()).min(Bins(second.data())).sum();
}

// Bin k moves to -k, modulo the number of bins.
Histogram Mirrored(Histogram histogram) {
  std::reverse(histogram.begin() + 1, histogram.end());
  return histogram;
}

// |cos(rotation - 2 gamma)|, from the unit vector at `rotation` and the step between the two
// pixels.
double Alignment(Point rotation, Point step) {
  const Point twice_gamma(step.y * step.y - step.x * step.x, 2 * step.x * step.y);
  return std::abs(rotation.dot(twice_gamma)) / step.dot(step);
}

}  // namespace

std::vector<Vote> CastVotes(const std::vector<Feature>& features, const AxisGrid& grid) {
  // alpha_i + alpha_j by the sum of the orientations, but for a half turn, which has no effect.
  std::array<Point, 2 * kOrientations> rotations;
  for (size_t sum = 0; sum < rotations.size(); ++sum)
    rotations[sum] = Direction(kPi * sum / kOrientations);

  const int count = features.size();
  std::vector<Vote> votes;
  votes.reserve(count * count / 2);
  for (int i = 0; i < count; ++i) {
    const Feature& first = features[i];
    const Histogram mirrored = Mirrored(first.texture);
    for (int j = i + 1; j < count; ++j) {
      const Feature& second = features[j];
      if (first.pixel == second.pixel) continue;
      const float weight =
          Alignment(rotations[first.orientation + second.orientation], second.pixel - first.pixel) *
          Intersection(mirrored, second.texture) * Intersection(first.colour, second.colour);
      votes.push_back({i, j, grid.Bisector(first.pixel, second.pixel), weight});
    }
  }
  return votes;
}

}  // namespace symbench::detectors::wavelet_sym
