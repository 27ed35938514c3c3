#include "detectors/networks/inference.h"

#include <algorithm>

#include "core/status_macros.h"
#include "learning/preprocessing.h"
#include "opencv2/imgproc.hpp"

namespace symbench::detectors::networks {
namespace {

// The exponential of a float overflows a little above this.
constexpr double kMaxExponent = 80;

absl::StatusOr<cv::Mat1f> RunViews(const Model& model, learning::Views views, const cv::Mat3b& rgb,
                                   cv::Size size) {
  cv::Mat3f input = learning::Normalise(rgb);
  ASSIGN_OR_RETURN(cv::Mat1f output, model.Run(input, size));
  if (views == learning::Views::kOne) return output;
  cv::flip(input, input, 1);
  ASSIGN_OR_RETURN(cv::Mat1f mirrored, model.Run(input, size));
  cv::flip(mirrored, mirrored, 1);
  return cv::Mat1f((output + mirrored) / 2);
}

absl::StatusOr<cv::Mat1f> RunPadded(const Model& model, const learning::Recipe& recipe,
                                    const cv::Mat3b& rgb) {
  const cv::Size spare = cv::Size(recipe.side_px, recipe.side_px) - rgb.size();
  const cv::Rect place(cv::Point(spare.width / 2, spare.height / 2), rgb.size());
  cv::Mat3b square;
  cv::copyMakeBorder(rgb, square, place.y, spare.height - place.y, place.x, spare.width - place.x,
                     learning::BorderType(recipe.fill), learning::BorderColour(recipe.fill));
  ASSIGN_OR_RETURN(const cv::Mat1f output, RunViews(model, recipe.views, square, square.size()));
  return output(place).clone();
}

}  // namespace

absl::StatusOr<cv::Mat1f> PredictMap(const Model& model, const learning::Recipe& recipe,
                                     const cv::Mat& pixels) {
  const bool large = std::max(pixels.rows, pixels.cols) > learning::kMaxWorkingSidePx;
  const cv::Size working =
      large ? learning::WithLongerSide(pixels.size(), learning::kMaxWorkingSidePx) : pixels.size();
  const cv::Mat3b rgb = learning::ResizeToRgb(
      pixels, recipe.fit == learning::Fit::kOwnSize ? working
                                                    : learning::FittedSize(recipe, pixels.size()));
  ASSIGN_OR_RETURN(cv::Mat1f map, recipe.fit == learning::Fit::kPad
                                      ? RunPadded(model, recipe, rgb)
                                      : RunViews(model, recipe.views, rgb, working));
  if (!cv::checkRange(map)) {
    return absl::InvalidArgumentError(
        "the network's output is not finite; its weights are unsound");
  }
  if (recipe.loss != learning::Loss::kSquaredError) {
    cv::exp(cv::min(cv::Mat(-map), kMaxExponent), map);
    cv::divide(1, map + 1, map);
  }
  map = learning::Resize(map, pixels.size());
  cv::threshold(map, map, 0, 0, cv::THRESH_TOZERO);
  cv::threshold(map, map, 1, 0, cv::THRESH_TRUNC);
  return map;
}

}  // namespace symbench::detectors::networks
