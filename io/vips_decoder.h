// The formats that libvips reads and OpenCV reads wrongly or not at all: TIFF, JPEG 2000, HEIF,
// AVIF and JPEG XL. It takes 20 ms to load, so it is loaded only for a file that is neither JPEG
// nor PNG.

#pragma once

#include <functional>
#include <string_view>
#include "absl/status/statusor.h"
#include "opencv2/core/mat.hpp"

namespace symbench::io {

// The samples of the first page at their own depth, in the file's orientation: grey or BGR, perhaps
// with alpha. Empty if the file is of another format, or of a form that libvips does not know, such
// as a TIFF of 12 packed bits. DataLoss if it is damaged. `check` is asked before memory is taken.
absl::StatusOr<cv::Mat> DecodeWithVips(std::string_view bytes,
                                       const std::function<absl::Status(cv::Size)>& check);

}  // namespace symbench::io
