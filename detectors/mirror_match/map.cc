#include "detectors/mirror_match/map.h"

#include <algorithm>
#include <functional>
#include <ranges>

#include "opencv2/imgproc.hpp"

namespace symbench::mirror_match {
namespace {

constexpr float kNoAxisLogit = -8;
// A window whose peak is this far under the design's threshold is left out.
constexpr double kMarginLogits = 1.5;
// The map rises from 0 to kBandLevel over this many logits.
constexpr double kRampLogits = 0.3;
constexpr double kBandLevel = 0.97;
// About the share of a picture that people's axes cover.
constexpr double kUsualCover = 0.03;

// On cells of 2x2 pixels.
cv::Mat1f Logits(const std::vector<Answer>& answers, const std::vector<Axis>& axes,
                 cv::Size picture, const Design& design) {
  const cv::Size cells = picture / 2;
  cv::Mat1f logits(cells, kNoAxisLogit);
  for (const Answer& answer : answers) {
    double peak = 0;
    cv::minMaxLoc(answer.axis, nullptr, &peak);
    if (peak < design.map_logit - kMarginLogits) continue;
    logits = cv::max(logits, InPicture(answer.axis, answer.window, picture, cells, kNoAxisLogit));
  }
  constexpr int kFractionBits = 4;
  cv::Mat1f near_axes = cv::Mat1f::zeros(cells);
  for (const Axis& axis : std::views::reverse(axes)) {
    const auto place = [&](Point end) {
      return Rescale(end, picture, cells) * (1 << kFractionBits);
    };
    cv::line(near_axes, place(axis.segment.a), place(axis.segment.b), axis.score, 5, cv::LINE_8,
             kFractionBits);
  }
  cv::GaussianBlur(near_axes, near_axes, {5, 5}, 1);
  return logits + design.axis_bonus * near_axes;
}

// Between the design's own and the one that would give the usual cover.
double Threshold(const cv::Mat1f& logits, const Design& design) {
  std::vector<float> values(logits[0], logits[0] + logits.total());
  const auto usual = values.begin() + cvFloor(kUsualCover * values.size());
  std::ranges::nth_element(values, usual, std::greater());
  return std::lerp(design.map_logit, std::max<double>(*usual, design.map_logit - kMarginLogits),
                   design.map_adaptation);
}

}  // namespace

cv::Mat1f InPicture(const cv::Mat1f& channel, const Window& window, cv::Size picture,
                    cv::Size cells, float outside) {
  // The rim repeats the outermost cells, which reach half a cell further than their middles.
  cv::Mat1f rimmed;
  cv::copyMakeBorder(channel, rimmed, 1, 1, 1, 1, cv::BORDER_REPLICATE);
  const Resampling to_cells =
      ResamplingOf(window, channel.size(), picture, {cells.height, cells.width});
  cv::Matx23f map(to_cells.map.data());
  for (const int row : {0, 1}) map(row, 2) -= map(row, 0) + map(row, 1);
  cv::Mat1f placed;
  cv::warpAffine(rimmed, placed, map, cells, cv::INTER_LINEAR, cv::BORDER_CONSTANT, outside);
  return placed;
}

cv::Mat1f DrawMap(const std::vector<Answer>& answers, const std::vector<Axis>& axes,
                  cv::Size picture, const Design& design) {
  if (axes.empty()) return cv::Mat1f::zeros(picture);
  const cv::Mat1f logits = Logits(answers, axes, picture, design);
  cv::Mat1f map;
  cv::resize((logits - Threshold(logits, design)) * (kBandLevel / kRampLogits) + kBandLevel / 2,
             map, picture);
  cv::threshold(map, map, 0, 0, cv::THRESH_TOZERO);
  cv::threshold(map, map, kBandLevel, 0, cv::THRESH_TRUNC);
  for (const Axis& axis : std::views::reverse(axes)) {
    cv::line(map, axis.segment.a, axis.segment.b, std::lerp(kBandLevel, 1, axis.score));
  }
  return map;
}

}  // namespace symbench::mirror_match
