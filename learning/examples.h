// Training examples: labelled images, moved and recoloured at random.

#pragma once

#include "core/random.h"
#include "core/truth.h"
#include "learning/example.h"
#include "learning/recipe.h"
#include "opencv2/core/mat.hpp"

namespace symbench::learning {

// An image and its targets, reduced once to a little over the size at which they are used.
struct Source {
  cv::Mat3b rgb{};
  cv::Mat2f targets{};
  Truth truth{};  // At the image's own size.
};

Source MakeSource(const Recipe& recipe, const cv::Mat& pixels, const Truth& truth);

// A square of the recipe's window_px, or else its side_px.
Example DrawExample(const Recipe& recipe, const Source& source, Random& random);

}  // namespace symbench::learning
