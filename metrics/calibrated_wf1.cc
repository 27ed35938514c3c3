#include "metrics/calibrated_wf1.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/map_segments.h"
#include "core/status_macros.h"
#include "metrics/wf1_sweeps.h"
#include "opencv2/core.hpp"

namespace symbench::metrics {
namespace {

// Widths tried for a list of axes, as multiples of the true axes' thickness. The default is first.
constexpr auto kWidths = std::to_array<double>({1, 0.5, 1.5, 2, 3, 4, 6, 8});

// A tally starts with the step that the detector fitted for itself, or kNotFitted. WF1 at each
// step follows: for wf1_calibrated the thresholds and then, for a list of axes, each width's
// least scores.
constexpr double kNotFitted = -1;

// The steps of a tally among which a setting is chosen.
struct Choice {
  int begin = 0;
  int end = 0;
  int preferred = 0;
};

constexpr Choice kMapThresholds = {0, kThresholdSteps, kThresholdSteps / 2 - 1};
constexpr Choice kMinScores = {0, kScoreSteps, 0};
constexpr Choice kWidthsAndMinScores = {
    kThresholdSteps, kThresholdSteps + int{kWidths.size()} * kScoreSteps, kThresholdSteps};

double ScoreAt(const ImageTally& tally, int step) { return tally.values[1 + step]; }

int Fit(std::span<const ImageTally> tallies, const Choice& choice, std::optional<int> held_fold) {
  const auto total = [&](int step) {
    double sum = 0;
    for (const ImageTally& tally : tallies)
      sum += tally.fold == held_fold ? 0 : ScoreAt(tally, step);
    return sum;
  };
  // The margin keeps rounding, and so the order of the images, from deciding a tie.
  int best = choice.preferred;
  double best_total = total(best);
  for (int step = choice.begin; step < choice.end; ++step) {
    if (const double sum = total(step); sum > best_total + 1e-9)
      std::tie(best, best_total) = std::pair(step, sum);
  }
  return best;
}

Scores ScoreOutOfFold(const std::string& name, std::span<const ImageTally> tallies,
                      const Choice& choice, const std::function<std::string(int)>& describe) {
  Measure measure{.name = name};
  std::map<int, int> fitted;
  std::map<std::string, int> uses;
  for (const ImageTally& tally : tallies) {
    const bool own = tally.values[0] != kNotFitted;
    if (!own && !fitted.contains(tally.fold)) fitted[tally.fold] = Fit(tallies, choice, tally.fold);
    const int step = own ? static_cast<int>(tally.values[0]) : fitted[tally.fold];
    measure.per_image.push_back(ScoreAt(tally, step));
    ++uses[describe(step)];
  }
  const char* how = fitted.empty()       ? "fitted on the detector's validation images"
                    : fitted.size() == 1 ? "the default, with no other fold to fit on"
                                         : "fitted on the other folds";
  const std::string settings = absl::StrJoin(uses, "; ", [](std::string* out, const auto& use) {
    absl::StrAppend(out, use.first, " (n = ", use.second, ")");
  });
  return {.measures = {measure}, .notes = {absl::StrCat(name, ", ", how, ": ", settings, ".")}};
}

void Append(std::vector<double>& tally, const std::vector<double>& scores) {
  tally.insert(tally.end(), scores.begin(), scores.end());
}

class CalibratedWf1 : public Metric {
 public:
  explicit CalibratedWf1(const Wf1Options& options) : options_(options) {}

  std::string Id() const override { return "wf1_calibrated v1 " + options_.Describe(); }

  absl::StatusOr<std::vector<double>> Tally(const Prediction& prediction,
                                            const Truth& truth) const override {
    std::vector<double> tally = {kNotFitted};
    if (prediction.calibration) {
      const int step = cvRound(prediction.calibration->map_threshold * kThresholdSteps) - 1;
      tally[0] = std::clamp(step, 0, kThresholdSteps - 1);
    }
    const cv::Mat1f weights = TruthWeights(truth, options_);
    ASSIGN_OR_RETURN(const cv::Mat1f map, MapOf(prediction, truth.size));
    Append(tally, SweepThreshold(map, weights));
    if (!prediction.calibration && IsListOfAxes(prediction)) {
      for (size_t i = 0; i < kWidths.size(); ++i) {
        Append(tally, SweepMinScore(prediction.axes, WidthPx(i), weights));
      }
    }
    return tally;
  }

  Scores Summarise(std::span<const ImageTally> tallies) const override {
    const bool lists = std::ranges::all_of(tallies, [](const ImageTally& tally) {
      return std::ssize(tally.values) > kWidthsAndMinScores.end;
    });
    return ScoreOutOfFold("wf1_calibrated", tallies, lists ? kWidthsAndMinScores : kMapThresholds,
                          [&](int step) {
                            if (!lists) return absl::StrCat("threshold ", ThresholdAt(step));
                            step -= kThresholdSteps;
                            return absl::StrCat("least score ", MinScoreAt(step % kScoreSteps),
                                                " at ", WidthPx(step / kScoreSteps), " px");
                          });
  }

 private:
  int WidthPx(size_t index) const { return cvCeil(kWidths[index] * options_.thickness_px); }

  Wf1Options options_;
};

class SegmentWf1 : public Metric {
 public:
  explicit SegmentWf1(const Wf1Options& options) : options_(options) {}

  std::string Id() const override { return "wf1_segments v1 " + options_.Describe(); }

  absl::StatusOr<std::vector<double>> Tally(const Prediction& prediction,
                                            const Truth& truth) const override {
    RETURN_IF_ERROR(CheckScoresCanBeDrawn(prediction.axes));
    std::vector<double> tally = {kNotFitted};
    if (prediction.calibration) {
      const int step = cvRound(prediction.calibration->min_segment_score * (kScoreSteps - 1));
      tally[0] = std::clamp(step, 0, kScoreSteps - 1);
    }
    Append(tally, SweepMinScore(SegmentsOf(prediction), options_.thickness_px,
                                TruthWeights(truth, options_)));
    return tally;
  }

  Scores Summarise(std::span<const ImageTally> tallies) const override {
    return ScoreOutOfFold("wf1_segments", tallies, kMinScores,
                          [](int step) { return absl::StrCat("least score ", MinScoreAt(step)); });
  }

 private:
  Wf1Options options_;
};

}  // namespace

std::unique_ptr<Metric> MakeCalibratedWf1(const Wf1Options& options) {
  return std::make_unique<CalibratedWf1>(options);
}

std::unique_ptr<Metric> MakeSegmentWf1(const Wf1Options& options) {
  return std::make_unique<SegmentWf1>(options);
}

absl::StatusOr<Calibration> FitCalibration(std::span<const Prediction> predictions,
                                           std::span<const Truth> truths,
                                           const Wf1Options& options) {
  std::vector<ImageTally> maps(predictions.size());
  std::vector<ImageTally> segments(predictions.size());
  for (size_t i = 0; i < predictions.size(); ++i) {
    ASSIGN_OR_RETURN(maps[i].values, CalibratedWf1(options).Tally(predictions[i], truths[i]));
    ASSIGN_OR_RETURN(segments[i].values, SegmentWf1(options).Tally(predictions[i], truths[i]));
  }
  return Calibration{ThresholdAt(Fit(maps, kMapThresholds, std::nullopt)),
                     MinScoreAt(Fit(segments, kMinScores, std::nullopt))};
}

}  // namespace symbench::metrics
