#include "detectors/mirror_match/map.h"

#include <algorithm>
#include <functional>
#include <ranges>

#include "opencv2/imgproc.hpp"

namespace symbench::detectors::mirror_match {
namespace {

constexpr float kNoAxisLogit = -8;
// A window whose peak is this far under the recipe's threshold is left out.
constexpr double kMarginLogits = 1.5;
// The map rises from 0 to kBandLevel over this many logits.
constexpr double kRampLogits = 0.3;
constexpr double kBandLevel = 0.97;
// About the share of an image that people's axes cover.
constexpr double kUsualCover = 0.03;

// On cells of 2x2 pixels.
cv::Mat1f CombinedLogits(const std::vector<Logits>& all_logits, const std::vector<Axis>& axes,
                         cv::Size image, const Recipe& recipe) {
  const cv::Size cells = image / 2;
  cv::Mat1f logits(cells, kNoAxisLogit);
  for (const Logits& of_window : all_logits) {
    double peak = 0;
    cv::minMaxLoc(of_window.axis, nullptr, &peak);
    if (peak < recipe.map_logit - kMarginLogits) continue;
    logits = cv::max(logits, InImage(of_window.axis, of_window.window, image, cells, kNoAxisLogit));
  }
  constexpr int kFractionBits = 4;
  cv::Mat1f near_axes = cv::Mat1f::zeros(cells);
  for (const Axis& axis : std::views::reverse(axes)) {
    const auto place = [&](Point end) { return Rescale(end, image, cells) * (1 << kFractionBits); };
    cv::line(near_axes, place(axis.segment.a), place(axis.segment.b), axis.score, 5, cv::LINE_8,
             kFractionBits);
  }
  cv::GaussianBlur(near_axes, near_axes, {5, 5}, 1);
  return logits + recipe.axis_bonus * near_axes;
}

// Between the recipe's own and the one that would give the usual cover.
double Threshold(const cv::Mat1f& logits, const Recipe& recipe) {
  std::vector<float> values(logits[0], logits[0] + logits.total());
  const auto usual = values.begin() + cvFloor(kUsualCover * values.size());
  std::ranges::nth_element(values, usual, std::greater());
  return std::lerp(recipe.map_logit, std::max<double>(*usual, recipe.map_logit - kMarginLogits),
                   recipe.map_adaptation);
}

}  // namespace

cv::Mat1f InImage(const cv::Mat1f& channel, const Window& window, cv::Size image, cv::Size cells,
                  float outside) {
  // The rim repeats the outermost cells, which reach half a cell further than their middles.
  cv::Mat1f rimmed;
  cv::copyMakeBorder(channel, rimmed, 1, 1, 1, 1, cv::BORDER_REPLICATE);
  const Resampling to_cells =
      ResamplingOf(window, channel.size(), image, {cells.height, cells.width});
  cv::Matx23f map(to_cells.map.data());
  for (const int row : {0, 1}) map(row, 2) -= map(row, 0) + map(row, 1);
  cv::Mat1f placed;
  cv::warpAffine(rimmed, placed, map, cells, cv::INTER_LINEAR, cv::BORDER_CONSTANT, outside);
  return placed;
}

cv::Mat1f DrawMap(const std::vector<Logits>& all_logits, const std::vector<Axis>& axes,
                  cv::Size image, const Recipe& recipe) {
  if (axes.empty()) return cv::Mat1f::zeros(image);
  const cv::Mat1f logits = CombinedLogits(all_logits, axes, image, recipe);
  cv::Mat1f map;
  cv::resize((logits - Threshold(logits, recipe)) * (kBandLevel / kRampLogits) + kBandLevel / 2,
             map, image);
  cv::threshold(map, map, 0, 0, cv::THRESH_TOZERO);
  cv::threshold(map, map, kBandLevel, 0, cv::THRESH_TRUNC);
  for (const Axis& axis : std::views::reverse(axes)) {
    cv::line(map, axis.segment.a, axis.segment.b, std::lerp(kBandLevel, 1, axis.score));
  }
  return map;
}

}  // namespace symbench::detectors::mirror_match
