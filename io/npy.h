// NumPy's .npy files, as numpy.save writes them (format versions 1 to 3).

#pragma once

#include <string_view>

#include "absl/status/statusor.h"
#include "opencv2/core/mat.hpp"

namespace symbench::io {

// A two-dimensional array of floats, integers or booleans, in C or Fortran order. Further sides
// of length 1, as in (1, 1, height, width), are dropped. Values are not rescaled.
absl::StatusOr<cv::Mat1f> ParseNpy(std::string_view bytes);

}  // namespace symbench::io
