// Training examples: labelled pictures, moved and recoloured at random.

#pragma once

#include "core/random.h"
#include "core/truth.h"
#include "detectors/neural/engine.h"
#include "detectors/neural/recipe.h"

namespace symbench {

// A picture and its targets, reduced once to a little over the size at which they are used.
struct Source {
  cv::Mat3b rgb{};
  cv::Mat2f targets{};
  Truth truth{};  // At the picture's own size.
};

Source MakeSource(const Recipe& recipe, const cv::Mat& pixels, const Truth& truth);

// A square of the recipe's window_px, or else its side_px.
Example DrawExample(const Recipe& recipe, const Source& source, Random& random);

}  // namespace symbench
