// From a picture to a network's input, and from its output to a map.

#pragma once

#include "absl/status/statusor.h"
#include "detectors/neural/engine.h"
#include "detectors/neural/recipe.h"
#include "opencv2/core/mat.hpp"

namespace symbench {

// A larger picture is reduced to this before a network sees it, and before its map is made.
inline constexpr int kMaxWorkingSidePx = 1024;

// The size of a picture inside the recipe's square.
cv::Size FittedSize(const Recipe& recipe, cv::Size size);

// By area where it shrinks, and bilinearly where it grows.
cv::Mat Resize(const cv::Mat& image, cv::Size size);

// A grey or BGR picture as RGB of another size.
cv::Mat3b ResizeToRgb(const cv::Mat& pixels, cv::Size size);

// OpenCV's border type and value for what lies outside an RGB picture.
int BorderType(Fill fill);
cv::Scalar BorderColour(Fill fill);

// RGB from 0 to 255, less ImageNet's mean and over its deviation.
cv::Mat3f Normalise(const cv::Mat& rgb);

// The network's map in [0, 1], at the size of the grey or BGR picture.
absl::StatusOr<cv::Mat1f> PredictMap(const Model& model, const Recipe& recipe,
                                     const cv::Mat& pixels);

}  // namespace symbench
