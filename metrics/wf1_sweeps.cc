#include "metrics/wf1_sweeps.h"

#include <utility>

#include "metrics/wf1.h"
#include "opencv2/core.hpp"

namespace symbench::metrics {

std::vector<double> SweepThreshold(const cv::Mat1f& map, const cv::Mat1f& weights) {
  // The margin keeps a value such as 0.7, which a float holds as 0.69999999, at its own step.
  constexpr float kMargin = 1e-4F;
  std::vector<Wf1Sums> levels(kThresholdSteps + 1);
  for (int y = 0; y < map.rows; ++y) {
    const float* const p = map[y];
    const float* const w = weights[y];
    for (int x = 0; x < map.cols; ++x) {
      if (const int level = static_cast<int>(p[x] * kThresholdSteps + kMargin); level > 0) {
        levels[std::min(level, kThresholdSteps)].Add(w[x]);
      }
    }
  }
  Wf1Sums kept{.truth = cv::sum(weights)[0]};
  std::vector<double> scores(kThresholdSteps);
  for (int step = kThresholdSteps - 1; step >= 0; --step) {
    kept.hit += levels[step + 1].hit;
    kept.false_alarm += levels[step + 1].false_alarm;
    scores[step] = kept.F1();
  }
  return scores;
}

std::vector<double> SweepMinScore(const std::vector<Axis>& axes, int width_px,
                                  const cv::Mat1f& weights) {
  const std::vector<double> relative = RelativeScores(axes);
  cv::Mat1b drawn = cv::Mat1b::zeros(weights.size());
  Wf1Sums kept{.truth = cv::sum(weights)[0]};
  std::vector<double> scores(kScoreSteps);
  size_t next = 0;
  for (int step = kScoreSteps - 1; step >= 0; --step) {
    for (; next < axes.size() && relative[next] >= MinScoreAt(step); ++next) {
      for (const PixelRun& run : Band(axes[next].segment, width_px, weights.size())) {
        for (int x = run.begin; x < run.end; ++x) {
          if (std::exchange(drawn(run.y, x), 1) == 0) kept.Add(weights(run.y, x));
        }
      }
    }
    scores[step] = kept.F1();
  }
  return scores;
}

}  // namespace symbench::metrics
