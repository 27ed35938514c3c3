// Pictures as a viewer shows them: turned by their EXIF orientation, transparency over white,
// 8 bits, grey or BGR.

#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "opencv2/core/mat.hpp"

namespace symbench {

// Larger pictures and maps are refused from their header, before any memory is taken for them.
inline constexpr int64_t kMaxPixels = 120'000'000;

// A picture from a file or from memory. A JPEG file is decoded only when its pixels are asked
// for, because scoring and cache look-ups need just the size and the hash.
class Picture {
 public:
  // Fails, naming the file, if it is missing, empty, not a picture or too large.
  static absl::StatusOr<Picture> Read(const std::filesystem::path& path);

  // `pixels` must be 8 bits, with one channel or three.
  explicit Picture(cv::Mat pixels);

  cv::Size size() const { return size_; }

  // SHA-256 of the file's bytes, or of the pixels and their shape.
  std::string Hash() const;

  // Fails, naming the file, if it is cut off or damaged. Copies share the pixels: do not write.
  absl::StatusOr<cv::Mat> Pixels() const;

  // Decodes now, so that later calls of Pixels cost nothing.
  absl::Status KeepPixels();

 private:
  Picture() = default;

  std::filesystem::path path_;
  std::string bytes_;
  cv::Mat pixels_;
  cv::Size size_;
};

// The samples of an image file at their own depth and number of channels, turned upright.
// `path` serves only to name it in errors.
absl::StatusOr<cv::Mat> DecodeImage(std::string_view bytes, const std::filesystem::path& path);

// The bytes of an image file in the format of `extension`, such as ".png" or ".jpg".
std::string EncodeImage(const cv::Mat& image, const std::string& extension);

// Writes atomically, in the format of the path's extension.
absl::Status WriteImage(const std::filesystem::path& path, const cv::Mat& image);

}  // namespace symbench
