#include "learning/validation.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include "core/status_macros.h"
#include "metrics/calibrated_wf1.h"
#include "metrics/competition/match_rules.h"
#include "metrics/heatmap/heatmap_f1.h"

namespace symbench::learning {
namespace {

// The metric's last measure over all the images.
absl::StatusOr<double> PooledScore(const metrics::Metric& metric,
                                   std::span<const Prediction> predictions,
                                   std::span<const Truth> truths) {
  std::vector<metrics::ImageTally> tallies(predictions.size());
  for (size_t i = 0; i < tallies.size(); ++i) {
    ASSIGN_OR_RETURN(tallies[i].values, metric.Tally(predictions[i], truths[i]));
  }
  const metrics::Measure measure = metric.Summarise(tallies).measures.back();
  std::vector<int> all(tallies.size());
  std::iota(all.begin(), all.end(), 0);
  return measure.pooled ? measure.pooled(all) : Mean(measure.per_image);
}

}  // namespace

absl::StatusOr<double> ValidationWf1(std::span<const Prediction> predictions,
                                     std::span<const Truth> truths, int thickness_px) {
  return PooledScore(*metrics::MakeWf1({.thickness_px = thickness_px}), predictions, truths);
}

absl::StatusOr<double> ValidationSegmentWf1(std::span<const Prediction> predictions,
                                            std::span<const Truth> truths) {
  return PooledScore(*metrics::MakeSegmentWf1(), predictions, truths);
}

absl::StatusOr<double> ValidationDilationF1(std::span<const Prediction> predictions,
                                            std::span<const Truth> truths, Symmetry symmetry) {
  return PooledScore(*metrics::MakeDilationF1(symmetry), predictions, truths);
}

absl::StatusOr<Calibration> Calibrate(std::span<const Prediction> predictions,
                                      std::span<const Truth> truths) {
  return metrics::FitCalibration(predictions, truths);
}

bool MatchesTruth(const Segment& axis, const Truth& truth) {
  return std::ranges::any_of(truth.axes, [&](const TrueAxis& other) {
    return metrics::Match(metrics::kCvpr2013Segment, axis, other.segment, truth.size).has_value();
  });
}

bool MatchesTruth(Point centre, const Truth& truth) {
  return std::ranges::any_of(truth.centres, [&](const Centre& other) {
    return metrics::Match(metrics::kNearCentre, centre, other.position, truth.size).has_value();
  });
}

}  // namespace symbench::learning
