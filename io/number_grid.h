// Matrices as text, the way numpy.savetxt writes them.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "opencv2/core/mat.hpp"

namespace symbench::io {

// One row a line, with spaces or tabs between the numbers. Blank lines and comments after '#' are
// passed over. An error names the line, and the word that is no number or the row's length.
absl::StatusOr<cv::Mat1f> ParseNumberGrid(const std::string& text);

}  // namespace symbench::io
