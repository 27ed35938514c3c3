// What a network is trained to predict for an image.

#pragma once

#include "core/truth.h"
#include "learning/recipe.h"
#include "opencv2/core/mat.hpp"

namespace symbench::learning {

// At the image's own size, the target and then the weight of each pixel (see Example). The
// blurred targets are not yet divided by their greatest value.
cv::Mat2f DrawTargets(const Recipe& recipe, const Truth& truth);

// EquiSym's class of each pixel in a window that `to_window` takes the image to. 0 is the
// background. Axes have 1 to 8 by orientation, horizontal being 4 and vertical 8, and inside an
// ellipse by the direction from its centre. Centres have 2 to 21 by order.
cv::Mat1f DrawClasses(Symmetry symmetry, const Truth& truth, const cv::Matx23d& to_window,
                      cv::Size window);

}  // namespace symbench::learning
