#include "metrics/wf1.h"

#include <numeric>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/status_macros.h"
#include "opencv2/core.hpp"

namespace symbench::metrics {
namespace {

double Ratio(double part, double whole) { return whole > 0 ? part / whole : 0; }

class Wf1 : public Metric {
 public:
  explicit Wf1(const Wf1Options& options) : options_(options) {}

  std::string Id() const override { return "wf1 v1 " + options_.Describe(); }

  absl::StatusOr<std::vector<double>> Tally(const Prediction& prediction,
                                            const Truth& truth) const override {
    ASSIGN_OR_RETURN(const cv::Mat1f map, MapOf(prediction, truth.size));
    const Wf1Sums sums = SumWf1(map, TruthWeights(truth, options_));
    return std::vector{sums.hit, sums.false_alarm, sums.truth};
  }

  Scores Summarise(std::span<const ImageTally> tallies) const override {
    Scores scores{.measures = {{.name = "precision"}, {.name = "recall"}, {.name = "wf1"}}};
    int without_axes = 0;
    for (const ImageTally& tally : tallies) {
      const Wf1Sums sums{tally.values[0], tally.values[1], tally.values[2]};
      scores.measures[0].per_image.push_back(sums.Precision());
      scores.measures[1].per_image.push_back(sums.Recall());
      scores.measures[2].per_image.push_back(sums.F1());
      without_axes += sums.truth == 0;
    }
    if (without_axes > 0) {
      scores.notes.push_back(
          absl::StrCat(without_axes, " of ", tallies.size(),
                       " images have no true axis; WF1 scores any prediction 0 there."));
    }
    return scores;
  }

 private:
  Wf1Options options_;
};

}  // namespace

absl::Status Wf1Options::Check() const {
  // The bound on M keeps the weight of an axis with a single vote positive.
  if (top_weight >= 1 && top_weight <= 20 && thickness_px >= 1 && thickness_px <= 1000) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      "WF1 needs a top weight M of 1 to 20 and a thickness of 1 to 1000 px, and got " + Describe());
}

std::string Wf1Options::Describe() const {
  return absl::StrFormat("(M = %.15g, %d px)", top_weight, thickness_px);
}

double Wf1Sums::Precision() const { return Ratio(hit, hit + false_alarm); }
double Wf1Sums::Recall() const { return Ratio(hit, truth); }
double Wf1Sums::F1() const { return Ratio(2 * Precision() * Recall(), Precision() + Recall()); }

cv::Mat1f TruthWeights(const Truth& truth, const Wf1Options& options) {
  // Single-precision weights of this range add up exactly in double precision, in any order.
  // That is what makes a perfect prediction score exactly 1.
  cv::Mat1f weights = cv::Mat1f::zeros(truth.size);
  for (const TrueAxis& axis : truth.axes) {
    const auto weight = static_cast<float>(VoteWeight(axis.votes, options.top_weight));
    for (const PixelRun& run : Band(axis.segment, options.thickness_px, truth.size)) {
      float* const row = weights[run.y];
      for (int x = run.begin; x < run.end; ++x) row[x] += weight;
    }
  }
  return weights;
}

Wf1Sums SumWf1(const cv::Mat1f& map, const cv::Mat1f& weights) {
  // A sum for each column lets the compiler use vector instructions without reordering anything.
  cv::Mat1d columns = cv::Mat1d::zeros(3, map.cols);
  double* __restrict const hit = columns[0];
  double* __restrict const false_alarm = columns[1];
  double* __restrict const truth = columns[2];
  for (int y = 0; y < map.rows; ++y) {
    const float* const p = map[y];
    const float* const w = weights[y];
    for (int x = 0; x < map.cols; ++x) {
      const float value = p[x];
      hit[x] += double{value} * w[x];
      false_alarm[x] += w[x] == 0 ? value : 0.0F;
      truth[x] += w[x];
    }
  }
  const auto total = [&](const double* sums) {
    return std::accumulate(sums, sums + map.cols, 0.0);
  };
  return {total(hit), total(false_alarm), total(truth)};
}

absl::Status CheckScoresCanBeDrawn(const std::vector<Axis>& axes) {
  for (const Axis& axis : axes) {
    if (axis.score >= 0) continue;
    return absl::InvalidArgumentError(
        absl::StrCat("an axis scores ", axis.score,
                     "; WF1 draws axes at their score over the best, so none may be negative"));
  }
  return absl::OkStatus();
}

absl::StatusOr<cv::Mat1f> MapOf(const Prediction& prediction, cv::Size size) {
  if (!prediction.map.empty()) return prediction.map;
  RETURN_IF_ERROR(CheckScoresCanBeDrawn(prediction.axes));
  return DrawAxisMap(prediction.axes, size);
}

bool IsListOfAxes(const Prediction& prediction) {
  return prediction.map.empty() ||
         cv::norm(prediction.map, DrawAxisMap(prediction.axes, prediction.map.size()),
                  cv::NORM_INF) < 1.0 / 65535;
}

std::unique_ptr<Metric> MakeWf1(const Wf1Options& options) {
  return std::make_unique<Wf1>(options);
}

}  // namespace symbench::metrics
