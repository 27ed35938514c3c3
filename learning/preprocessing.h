// From an image to a network's input, alike in training and in inference.

#pragma once

#include "learning/recipe.h"
#include "opencv2/core/mat.hpp"

namespace symbench::learning {

// A larger image is reduced to this before a network sees it, and before its map is made.
inline constexpr int kMaxWorkingSidePx = 1024;

// The size of the same shape whose longer side is `side_px`.
cv::Size WithLongerSide(cv::Size size, int side_px);

// The size of an image inside the recipe's square.
cv::Size FittedSize(const Recipe& recipe, cv::Size size);

// By area where it shrinks, and bilinearly where it grows.
cv::Mat Resize(const cv::Mat& image, cv::Size size);

// A grey or BGR image as RGB of another size.
cv::Mat3b ResizeToRgb(const cv::Mat& pixels, cv::Size size);

// OpenCV's border type and value for what lies outside an RGB image.
int BorderType(Fill fill);
cv::Scalar BorderColour(Fill fill);

// RGB from 0 to 255, less ImageNet's mean and over its deviation.
cv::Mat3f Normalise(const cv::Mat& rgb);

}  // namespace symbench::learning
