#include "runner/leads.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "core/random.h"

namespace symbench::runner {
namespace {

// One detector within one comparison: its measure, and the index there of each image of the data
// set, or -1 where either of the pair lacks it. Most comparisons share these.
using Side = std::pair<const metrics::Measure*, std::vector<int>>;

using Positions = std::map<std::string_view, int>;

Side SideOf(const Evaluation& evaluation, std::string_view name, const Positions& positions) {
  Side side(&evaluation.measure(name), std::vector<int>(positions.size(), -1));
  for (int i = 0; i < evaluation.dataset->size(); ++i) {
    if (Counts(*side.first, i)) side.second[positions.at(evaluation.items()[i].name)] = i;
  }
  return side;
}

// The score on all the images, and then on each resample of them.
std::vector<double> Replicas(const Side& side) {
  const int n = static_cast<int>(side.second.size());
  Random random(0, "leads");
  std::vector<double> scores;
  std::vector<int> images;
  for (int resample = 0; resample <= kBootstrapResamples; ++resample) {
    images.clear();
    for (int i = 0; i < n; ++i) {
      const int image = side.second[resample == 0 ? i : random.Integer(0, n - 1)];
      if (image >= 0) images.push_back(image);
    }
    scores.push_back(ScoreOn(*side.first, images));
  }
  return scores;
}

// Turns replicas of a difference into their deviations from it, and gives its standard error.
double Deviations(std::vector<double>& replicas, double value) {
  double squares = 0;
  int count = 0;
  for (double& replica : replicas) {
    replica -= value;
    if (std::isnan(replica)) continue;
    squares += replica * replica;
    ++count;
  }
  return std::sqrt(squares / count);
}

// The bootstrap takes the standard error as known. This is Student's t for the normal quantile z
// (Abramowitz and Stegun, 26.7.5), times the correction of a resample's variance.
double ForSmallSamples(double z, int n) {
  const double freedom = n - 1;
  const double t = z + (std::pow(z, 3) + z) / (4 * freedom) +
                   (5 * std::pow(z, 5) + 16 * std::pow(z, 3) + 3 * z) / (96 * freedom * freedom);
  return t * std::sqrt(n / freedom);
}

}  // namespace

std::vector<Estimate> SimultaneousLeads(const std::vector<Pairing>& pairs,
                                        std::string_view measure) {
  Positions positions;
  for (const Pairing& pair : pairs) {
    for (const Evaluation* one : {pair.first, pair.second}) {
      for (const datasets::Item& item : one->items()) positions[item.name];
    }
  }
  for (int next = 0; auto& [name, position] : positions) position = next++;

  std::map<Side, std::vector<double>> known;
  const auto replicas_of = [&](const Side& side) -> const std::vector<double>& {
    return known.contains(side) ? known[side] : known[side] = Replicas(side);
  };
  std::vector<Estimate> leads;
  std::vector<double> errors;
  std::vector<double> greatest(kBootstrapResamples + 1);
  for (const Pairing& pair : pairs) {
    Side a = SideOf(*pair.first, measure, positions);
    Side b = SideOf(*pair.second, measure, positions);
    int n = 0;
    for (size_t i = 0; i < positions.size(); ++i) {
      if (a.second[i] < 0 || b.second[i] < 0) a.second[i] = b.second[i] = -1;
      n += a.second[i] >= 0;
    }
    std::vector<double> replicas(greatest.size());
    std::ranges::transform(replicas_of(a), replicas_of(b), replicas.begin(), std::minus());
    leads.push_back({.value = replicas[0], .n = n});
    errors.push_back(Deviations(replicas, replicas[0]));
    // A steady difference varies by rounding alone.
    if (!(errors.back() > 1e-12)) continue;
    for (size_t r = 0; r < replicas.size(); ++r) {
      greatest[r] = std::fmax(greatest[r], std::abs(replicas[r]) / errors.back());
    }
  }
  const double critical = Quantile(greatest, 0.95);
  for (size_t i = 0; i < leads.size(); ++i) {
    if (leads[i].n < 2) continue;
    const double reach = ForSmallSamples(critical, leads[i].n) * errors[i];
    leads[i].low = leads[i].value - reach;
    leads[i].high = leads[i].value + reach;
  }
  return leads;
}

}  // namespace symbench::runner
