#include "runner/evaluation.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "absl/log/absl_check.h"

namespace symbench::runner {
namespace {

// The measure's score on a resample of `images`.
double Score(const metrics::Measure& measure, const std::vector<int>& images,
             std::span<const int> resample) {
  std::vector<int> chosen(resample.size());
  std::ranges::transform(resample, chosen.begin(), [&](int i) { return images[i]; });
  return ScoreOn(measure, chosen);
}

}  // namespace

bool Counts(const metrics::Measure& measure, int image) {
  return measure.pooled || !std::isnan(measure.per_image[image]);
}

double ScoreOn(const metrics::Measure& measure, std::span<const int> images) {
  if (images.empty()) return kUndefined;
  if (measure.pooled) return measure.pooled(images);
  double sum = 0;
  for (const int image : images) sum += measure.per_image[image];
  return sum / images.size();
}

const metrics::Measure& Evaluation::measure(std::string_view measure_name) const {
  const auto found = std::ranges::find(measures, measure_name, &metrics::Measure::name);
  ABSL_CHECK(found != measures.end()) << measure_name << " was not measured";
  return *found;
}

Estimate Summary(const Evaluation& evaluation, std::string_view measure, std::string_view subset) {
  const metrics::Measure& scores = evaluation.measure(measure);
  std::vector<int> images;
  for (int i = 0; i < evaluation.dataset->size(); ++i) {
    if ((subset.empty() || evaluation.items()[i].subset == subset) && Counts(scores, i)) {
      images.push_back(i);
    }
  }
  return Bootstrap(static_cast<int>(images.size()),
                   [&](std::span<const int> resample) { return Score(scores, images, resample); });
}

Estimate PairedDifference(const Evaluation& first, const Evaluation& second,
                          std::string_view measure, std::string_view subset) {
  const metrics::Measure& a = first.measure(measure);
  const metrics::Measure& b = second.measure(measure);
  std::map<std::string_view, int> in_second;
  for (int j = 0; j < second.dataset->size(); ++j) in_second[second.items()[j].name] = j;
  std::vector<int> images_a;
  std::vector<int> images_b;
  for (int i = 0; i < first.dataset->size(); ++i) {
    if (!subset.empty() && first.items()[i].subset != subset) continue;
    const auto match = in_second.find(first.items()[i].name);
    if (match == in_second.end() || !Counts(a, i) || !Counts(b, match->second)) continue;
    images_a.push_back(i);
    images_b.push_back(match->second);
  }
  return Bootstrap(static_cast<int>(images_a.size()), [&](std::span<const int> resample) {
    return Score(a, images_a, resample) - Score(b, images_b, resample);
  });
}

std::vector<std::string> Subsets(const std::vector<datasets::Item>& items) {
  std::vector<std::string> subsets;
  for (const datasets::Item& item : items) {
    if (!item.subset.empty() && std::ranges::find(subsets, item.subset) == subsets.end()) {
      subsets.push_back(item.subset);
    }
  }
  return subsets;
}

}  // namespace symbench::runner
