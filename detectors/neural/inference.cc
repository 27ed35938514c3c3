#include "detectors/neural/inference.h"

#include <algorithm>

#include "core/status_macros.h"
#include "opencv2/imgproc.hpp"

namespace symbench {
namespace {

cv::Scalar ImageNetMean() { return cv::Scalar(0.485, 0.456, 0.406) * 255; }

cv::Size WithLongerSide(cv::Size size, int side_px) {
  const double scale = static_cast<double>(side_px) / std::max(size.width, size.height);
  return {std::max(1, cvRound(size.width * scale)), std::max(1, cvRound(size.height * scale))};
}

absl::StatusOr<cv::Mat1f> Run(const Model& model, Views views, const cv::Mat3b& rgb,
                              cv::Size size) {
  cv::Mat3f input = Normalise(rgb);
  ASSIGN_OR_RETURN(cv::Mat1f output, model.Run(input, size));
  if (views == Views::kOne) return output;
  cv::flip(input, input, 1);
  ASSIGN_OR_RETURN(cv::Mat1f mirrored, model.Run(input, size));
  cv::flip(mirrored, mirrored, 1);
  return cv::Mat1f((output + mirrored) / 2);
}

absl::StatusOr<cv::Mat1f> RunPadded(const Model& model, const Recipe& recipe,
                                    const cv::Mat3b& rgb) {
  const cv::Size spare = cv::Size(recipe.side_px, recipe.side_px) - rgb.size();
  const cv::Rect place(cv::Point(spare.width / 2, spare.height / 2), rgb.size());
  cv::Mat3b square;
  cv::copyMakeBorder(rgb, square, place.y, spare.height - place.y, place.x, spare.width - place.x,
                     BorderType(recipe.fill), BorderColour(recipe.fill));
  ASSIGN_OR_RETURN(const cv::Mat1f output, Run(model, recipe.views, square, square.size()));
  return output(place).clone();
}

}  // namespace

cv::Size FittedSize(const Recipe& recipe, cv::Size size) {
  return recipe.fit == Fit::kStretch ? cv::Size(recipe.side_px, recipe.side_px)
                                     : WithLongerSide(size, recipe.side_px);
}

cv::Mat Resize(const cv::Mat& image, cv::Size size) {
  // OpenCV averages areas only if neither side grows.
  cv::Mat shrunk, resized;
  cv::resize(image, shrunk, {std::min(size.width, image.cols), std::min(size.height, image.rows)},
             0, 0, cv::INTER_AREA);
  if (shrunk.size() == size) return shrunk;
  cv::resize(shrunk, resized, size, 0, 0, cv::INTER_LINEAR);
  return resized;
}

cv::Mat3b ResizeToRgb(const cv::Mat& pixels, cv::Size size) {
  cv::Mat3b rgb;
  cv::cvtColor(Resize(pixels, size), rgb,
               pixels.channels() == 1 ? cv::COLOR_GRAY2RGB : cv::COLOR_BGR2RGB);
  return rgb;
}

int BorderType(Fill fill) {
  return fill == Fill::kEdge ? cv::BORDER_REPLICATE : cv::BORDER_CONSTANT;
}

cv::Scalar BorderColour(Fill fill) { return fill == Fill::kMean ? ImageNetMean() : cv::Scalar(); }

cv::Mat3f Normalise(const cv::Mat& rgb) {
  cv::Mat3f input;
  cv::subtract(rgb, ImageNetMean(), input, cv::noArray(), CV_32F);
  cv::divide(input, cv::Scalar(0.229, 0.224, 0.225) * 255, input);
  return input;
}

absl::StatusOr<cv::Mat1f> PredictMap(const Model& model, const Recipe& recipe,
                                     const cv::Mat& pixels) {
  const bool large = std::max(pixels.rows, pixels.cols) > kMaxWorkingSidePx;
  const cv::Size working = large ? WithLongerSide(pixels.size(), kMaxWorkingSidePx) : pixels.size();
  const cv::Mat3b rgb = ResizeToRgb(
      pixels, recipe.fit == Fit::kOwnSize ? working : FittedSize(recipe, pixels.size()));
  ASSIGN_OR_RETURN(cv::Mat1f map, recipe.fit == Fit::kPad ? RunPadded(model, recipe, rgb)
                                                          : Run(model, recipe.views, rgb, working));
  if (!cv::checkRange(map)) {
    return absl::InvalidArgumentError(
        "the network's output is not finite; its weights are unsound");
  }
  if (recipe.loss != Loss::kSquaredError) {
    cv::exp(cv::min(cv::Mat(-map), 80), map);
    cv::divide(1, map + 1, map);
  }
  map = Resize(map, pixels.size());
  cv::threshold(map, map, 0, 0, cv::THRESH_TOZERO);
  cv::threshold(map, map, 1, 0, cv::THRESH_TRUNC);
  return map;
}

}  // namespace symbench
