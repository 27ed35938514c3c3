#include "benchmark/pix2per/mask_scores.h"

#include <span>
#include <string>
#include <vector>

#include "core/status_macros.h"
#include "metrics/wf1.h"
#include "opencv2/core.hpp"

namespace symbench::benchmark {
namespace {

class MaskScores : public metrics::Metric {
 public:
  std::string Id() const override { return "mask_scores v1"; }

  // The pixels in both masks, in each added together, and in the image.
  absl::StatusOr<std::vector<double>> Tally(const Prediction& prediction,
                                            const Truth& truth) const override {
    ASSIGN_OR_RETURN(const cv::Mat1f map, metrics::MapOf(prediction, truth.size));
    const cv::Mat predicted = map > 0.5;
    const cv::Mat labelled = metrics::TruthWeights(truth, {.thickness_px = 2}) > 0;
    const std::vector<int> counts = {cv::countNonZero(predicted & labelled),
                                     cv::countNonZero(predicted) + cv::countNonZero(labelled),
                                     truth.size.area()};
    return std::vector<double>(counts.begin(), counts.end());
  }

  metrics::Scores Summarise(std::span<const metrics::ImageTally> tallies) const override {
    metrics::Measure accuracy = {.name = "accuracy"};
    metrics::Measure dice = {.name = "dice"};
    dice.pooled = [all = std::vector(tallies.begin(), tallies.end())](std::span<const int> images) {
      double both = 0, each = 0;
      for (const int image : images) {
        both += all[image].values[0];
        each += all[image].values[1];
      }
      return each == 0 ? kUndefined : 2 * both / each;
    };
    for (int image = 0; image < std::ssize(tallies); ++image) {
      const std::vector<double>& counts = tallies[image].values;
      accuracy.per_image.push_back(1 - (counts[1] - 2 * counts[0]) / counts[2]);
      dice.per_image.push_back(dice.pooled({&image, 1}));
    }
    return {.measures = {accuracy, dice}};
  }
};

}  // namespace

std::unique_ptr<metrics::Metric> MakeMaskScores() { return std::make_unique<MaskScores>(); }

}  // namespace symbench::benchmark
