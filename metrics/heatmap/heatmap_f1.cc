#include "metrics/heatmap/heatmap_f1.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "core/status_macros.h"
#include "metrics/heatmap/matching.h"
#include "metrics/heatmap/thinning.h"
#include "metrics/heatmap/truth_mask.h"
#include "metrics/wf1.h"
#include "opencv2/imgproc.hpp"

namespace symbench::metrics {
namespace {

constexpr int kF1Thresholds = 100;
constexpr int kRadiusPx = 5;

float F1ThresholdAt(int step) { return static_cast<float>((step + 1.0) / (kF1Thresholds + 1)); }

// A tally is the number of true pixels, then the hits at each threshold, then the predicted
// pixels at each.
using Counts = std::vector<double>;
constexpr int kHits = 1;
constexpr int kPredicted = kHits + kF1Thresholds;
constexpr int kCounts = kPredicted + kF1Thresholds;

double Share(double part, double whole) { return whole == 0 ? 0 : part / whole; }

double F1At(const Counts& counts, int step) {
  return Share(2 * counts[kHits + step], counts[0] + counts[kPredicted + step]);
}

// The lowest, of equal ones.
int BestStep(const Counts& counts) {
  int best = 0;
  for (int step = 1; step < kF1Thresholds; ++step) {
    if (F1At(counts, step) > F1At(counts, best)) best = step;
  }
  return best;
}

Counts PoolCounts(const std::vector<ImageTally>& tallies, std::span<const int> images) {
  Counts sum(kCounts);
  for (const int image : images) {
    std::ranges::transform(sum, tallies[image].values, sum.begin(), std::plus());
  }
  return sum;
}

Scores SummariseCounts(const std::string& name, std::vector<ImageTally> tallies) {
  std::vector<int> all(tallies.size());
  std::iota(all.begin(), all.end(), 0);
  const Counts sum = PoolCounts(tallies, all);
  const int best = BestStep(sum);
  Curve curve = {.name = name};
  for (int step = 0; step < kF1Thresholds && sum[kPredicted + step] > 0; ++step) {
    curve.points.emplace_back(Share(sum[kHits + step], sum[0]),
                              Share(sum[kHits + step], sum[kPredicted + step]));
  }
  Measure measure = {.name = name};
  for (const ImageTally& tally : tallies) measure.per_image.push_back(F1At(tally.values, best));
  measure.pooled = [tallies = std::move(tallies)](std::span<const int> images) {
    const Counts counts = PoolCounts(tallies, images);
    return F1At(counts, BestStep(counts));
  };
  return {.measures = {measure},
          .curves = {curve},
          .notes = {absl::StrFormat("%s is at threshold %.3f, the best on these images.", name,
                                    F1ThresholdAt(best))}};
}

struct HeatMap {
  cv::Mat1f values{};
  bool thin = false;  // Drawn from segments or points.
};

absl::StatusOr<HeatMap> HeatMapOf(const Prediction& prediction, Symmetry symmetry, cv::Size size) {
  const bool reflection = symmetry == Symmetry::kReflection;
  const cv::Mat1f& own = reflection ? prediction.map : prediction.centre_map;
  // A map that only shows the axes, as `detect` writes one, scores as the axes do.
  if (!own.empty() && !(reflection && IsListOfAxes(prediction))) return HeatMap{own};
  std::vector<Axis> lines = reflection ? prediction.axes : std::vector<Axis>();
  if (!reflection) {
    for (const Centre& centre : prediction.centres) {
      lines.push_back({{centre.position, centre.position}, centre.score});
    }
  }
  RETURN_IF_ERROR(CheckScoresCanBeDrawn(lines));
  const std::vector<double> scores = RelativeScores(lines);
  cv::Mat1f map(size, 0);
  for (size_t i = lines.size(); i-- > 0;) DrawThinLine(lines[i].segment, scores[i], map);
  return HeatMap{map, true};
}

// For each pixel, how many thresholds t have passes(t, value).
template <typename Passes>
cv::Mat1b Levels(const cv::Mat1f& map, Passes passes) {
  std::array<float, kF1Thresholds> thresholds{};
  for (int step = 0; step < kF1Thresholds; ++step) thresholds[step] = F1ThresholdAt(step);
  cv::Mat1b levels(map.size());
  for (int y = 0; y < map.rows; ++y) {
    for (int x = 0; x < map.cols; ++x) {
      // Rounding leaves only the nearest threshold in doubt.
      const int nearest =
          std::clamp(cvRound(map(y, x) * (kF1Thresholds + 1)) - 1, 0, kF1Thresholds - 1);
      levels(y, x) = nearest + passes(thresholds[nearest], map(y, x));
    }
  }
  return levels;
}

// Not OpenCV's ellipse, which has other pixels.
cv::Mat1b Dilate(const cv::Mat1b& image) {
  cv::Mat1b disc(2 * kRadiusPx + 1, 2 * kRadiusPx + 1);
  for (int y = -kRadiusPx; y <= kRadiusPx; ++y) {
    for (int x = -kRadiusPx; x <= kRadiusPx; ++x) {
      disc(y + kRadiusPx, x + kRadiusPx) = x * x + y * y <= kRadiusPx * kRadiusPx;
    }
  }
  cv::Mat1b dilated;
  cv::dilate(image, dilated, disc);
  return dilated;
}

// Dilating the levels once is the same as dilating the mask of every threshold.
Counts CountDilated(const HeatMap& map, const cv::Mat1b& truth) {
  const cv::Mat1b levels = Dilate(Levels(map.values, std::less()));
  const cv::Mat1b wide_truth = Dilate(truth);
  std::array<std::array<int64_t, kF1Thresholds + 1>, 2> histograms{};
  for (size_t i = 0; i < levels.total(); ++i) ++histograms[wide_truth.data[i] != 0][levels.data[i]];
  Counts counts(kCounts);
  counts[0] = cv::countNonZero(wide_truth);
  int64_t hits = 0, false_alarms = 0;
  for (int step = kF1Thresholds - 1; step >= 0; --step) {
    hits += histograms[1][step + 1];
    false_alarms += histograms[0][step + 1];
    counts[kHits + step] = static_cast<double>(hits);
    counts[kPredicted + step] = static_cast<double>(hits + false_alarms);
  }
  return counts;
}

Counts CountThinned(const HeatMap& map, const cv::Mat1b& truth) {
  const cv::Mat1b levels = Levels(map.values, std::less_equal());
  std::array<bool, kF1Thresholds + 1> occurs{};
  for (size_t i = 0; i < levels.total(); ++i) occurs[levels.data[i]] = true;
  std::vector<cv::Point> true_pixels;
  cv::findNonZero(truth, true_pixels);
  Counts counts(kCounts);
  counts[0] = static_cast<double>(true_pixels.size());
  std::vector<cv::Point> curves;
  int matches = 0;
  for (int step = kF1Thresholds - 1; step >= 0; --step) {
    if (occurs[step + 1]) {
      // Thinning would take pixels from where segments cross, and the truth would not score 1.
      if (map.thin) {
        cv::findNonZero(levels > step, curves);
      } else {
        curves = Thin(levels > step);
      }
      matches = CountMatches(curves, true_pixels, 0.01 * std::hypot(truth.cols, truth.rows));
    }
    counts[kHits + step] = matches;
    counts[kPredicted + step] = static_cast<double>(curves.size());
  }
  return counts;
}

class HeatmapF1 : public Metric {
 public:
  using Count = Counts (*)(const HeatMap& map, const cv::Mat1b& truth);

  HeatmapF1(std::string name, Symmetry symmetry, Count count)
      : name_(std::move(name)), symmetry_(symmetry), count_(count) {}

  std::string Id() const override { return name_ + " v1"; }

  absl::StatusOr<Counts> Tally(const Prediction& prediction, const Truth& truth) const override {
    ASSIGN_OR_RETURN(const HeatMap map, HeatMapOf(prediction, symmetry_, truth.size));
    return count_(map, TruthMask(truth, symmetry_));
  }

  Scores Summarise(std::span<const ImageTally> tallies) const override {
    return SummariseCounts(name_, {tallies.begin(), tallies.end()});
  }

 private:
  std::string name_;
  Symmetry symmetry_;
  Count count_;
};

}  // namespace

std::unique_ptr<Metric> MakeDilationF1(Symmetry symmetry) {
  return std::make_unique<HeatmapF1>(
      symmetry == Symmetry::kReflection ? "dilation_f1" : "centre_dilation_f1", symmetry,
      CountDilated);
}

std::unique_ptr<Metric> MakeThinningF1() {
  return std::make_unique<HeatmapF1>("thinning_f1", Symmetry::kReflection, CountThinned);
}

}  // namespace symbench::metrics
