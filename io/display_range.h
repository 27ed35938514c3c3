// From the samples of an image file to the 8 bits that a detector is given.
//
// Files rarely say which part of their type's range they use. A camera puts 12 bits in 16, a float
// image may run to 1 or to 255, and a mask holds 0 and 1. Taken at face value all would be blank.

#pragma once

#include "opencv2/core/mat.hpp"

namespace symbench::io {

// 8 bits, grey or BGR, from samples of any depth with or without alpha as the last channel.
//
// 8-bit samples stay as they are, unless all are under 16. Of any others, white is the least of 1,
// 255, 1023, 4095, 16383 and 65535 that none exceeds. If some are negative or all lie within an
// eighth of that range, they are stretched from their min to their max, with a few extreme ones
// saturated. A value that is not finite is black.
//
// Transparency is laid over white, or over black if what is visible is all nearly white.
cv::Mat ToDisplayRange(cv::Mat samples);

}  // namespace symbench::io
