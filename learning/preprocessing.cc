#include "learning/preprocessing.h"

#include <algorithm>

#include "opencv2/imgproc.hpp"

namespace symbench::learning {
namespace {

cv::Scalar ImageNetMean() { return cv::Scalar(0.485, 0.456, 0.406) * 255; }

}  // namespace

cv::Size WithLongerSide(cv::Size size, int side_px) {
  const double scale = static_cast<double>(side_px) / std::max(size.width, size.height);
  return {std::max(1, cvRound(size.width * scale)), std::max(1, cvRound(size.height * scale))};
}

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

}  // namespace symbench::learning
