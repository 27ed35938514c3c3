// Maps of evidence in [0, 1], stored as .png, .txt or .npy.

#pragma once

#include <filesystem>

#include "absl/status/statusor.h"
#include "opencv2/core/mat.hpp"

namespace symbench::io {

bool IsMapFile(const std::filesystem::path& path);

// Reads the map of an image of `size`. A PNG is grey with 8 or 16 bits, and its full range is 1.
// A text file has one row a line and white space between numbers, as numpy.savetxt writes it.
//
// Nothing is clamped, rescaled or resized: another size, NaN or a value outside [0, 1] is an
// error that names the file, the place and the value.
absl::StatusOr<cv::Mat1f> ReadMap(const std::filesystem::path& path, cv::Size size);

// An error that names the first place whose value is not in [0, 1].
absl::Status CheckMapRange(const cv::Mat1f& map);

// A map in the 16 bits that it is stored in, and back.
cv::Mat1w ToLevels(const cv::Mat1f& map);
cv::Mat1f FromLevels(const cv::Mat& levels);

}  // namespace symbench::io
