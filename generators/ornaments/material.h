// Images without symmetry, from which ornaments are cut and on which they lie.

#pragma once

#include "core/random.h"
#include "opencv2/core/mat.hpp"

namespace symbench::generators {

// Overlapping irregular leaves and strokes in a palette of a few colours, as on painted ware.
cv::Mat3b PaintedMaterial(cv::Size size, Random& random);

// A ground of slowly varying colour.
cv::Mat3b PlainGround(cv::Size size, Random& random);

// Uneven light, slight blur and sensor noise, so that no symmetry is exact to the pixel.
void Photograph(cv::Mat3b& image, Random& random);

}  // namespace symbench::generators
