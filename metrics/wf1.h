// WF1, the weighted F1 of PIX2PER, exactly as its authors' scorer computes it.
//
// Each true axis is a band of weight w = 1 + (votes - 3) / 47 * (M - 1). With W the sum of the
// weights over a pixel and p the prediction there,
//
//   TP = sum of p W,  FP = sum of p where W = 0,
//   precision = TP / (TP + FP),  recall = TP / sum of W,
//
// and WF1 is their harmonic mean. An empty denominator gives 0. There is no threshold, so a faint
// map in the right place scores little: see calibrated_wf1.h.

#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "core/band.h"
#include "metrics/metric.h"

namespace symbench::metrics {

struct Wf1Options {
  // M, the weight of an axis with 50 votes; 1 to 20. The paper says 2, but its Table 2 comes out
  // only with 3, the value in the authors' program.
  double top_weight = 3;
  int thickness_px = kAxisWidthPx;  // Of the true axes; 1 to 1000.

  absl::Status Check() const;
  std::string Describe() const;
};

// The sums of the formula, for one image.
struct Wf1Sums {
  double hit = 0;          // TP.
  double false_alarm = 0;  // FP.
  double truth = 0;        // The sum of W.

  // Counts a pixel of weight W that is predicted in full.
  void Add(float weight) {
    hit += weight;
    false_alarm += weight == 0;
  }

  double Precision() const;
  double Recall() const;
  double F1() const;
};

// W for every pixel.
cv::Mat1f TruthWeights(const Truth& truth, const Wf1Options& options);

Wf1Sums SumWf1(const cv::Mat1f& map, const cv::Mat1f& weights);

// An error if an axis has a negative score, of which no relative score can be made.
absl::Status CheckScoresCanBeDrawn(const std::vector<Axis>& axes);

// The prediction's map, or else its axes drawn by DrawAxisMap.
absl::StatusOr<cv::Mat1f> MapOf(const Prediction& prediction, cv::Size size);

// Also true where the map only shows the axes, as in a folder that `detect` wrote, so that the
// folder scores the same as its detector.
bool IsListOfAxes(const Prediction& prediction);

// Reports "precision", "recall" and "wf1".
std::unique_ptr<Metric> MakeWf1(const Wf1Options& options = {});

}  // namespace symbench::metrics
