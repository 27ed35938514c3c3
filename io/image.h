// Images as a viewer shows them: rotated by their EXIF orientation, and brought to 8 bits of grey
// or BGR as display_range.h says.

#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "opencv2/core/mat.hpp"

namespace symbench::io {

// Larger images and maps are refused from their header. For the formats that neither libvips reads
// nor are JPEG or PNG, such as BMP and WebP, that takes a call of PixelBudget::Install.
inline constexpr int64_t kMaxPixels = 120'000'000;

// An image from a file or from memory. A JPEG file is decoded only when its pixels are asked
// for, because scoring and cache look-ups need just the size and the hash.
class Image {
 public:
  // Fails, naming the file, if it is missing, empty, not an image or too large.
  static absl::StatusOr<Image> Read(const std::filesystem::path& path);

  // `pixels` must be 8 bits, with one channel or three.
  explicit Image(cv::Mat pixels);

  cv::Size size() const { return size_; }

  // SHA-256 of the file's bytes, or of the pixels and their shape.
  std::string Hash() const;

  // Fails, naming the file, if it is cut off or damaged. Copies share the pixels: do not write.
  absl::StatusOr<cv::Mat> Pixels() const;

  // Decodes now, so that later calls of Pixels cost nothing.
  absl::Status KeepPixels();

 private:
  Image() = default;

  std::filesystem::path path_;
  std::string bytes_;
  cv::Mat pixels_;
  cv::Size size_;
};

// The samples of an image file at their own depth and number of channels, in its EXIF orientation.
// `path` serves only to name it in errors.
absl::StatusOr<cv::Mat> DecodeImage(std::string_view bytes, const std::filesystem::path& path);

// The bytes of an image file in the format of `extension`, such as ".png" or ".jpg".
std::string EncodeImage(const cv::Mat& image, const std::string& extension);

// Writes atomically, in the format of the path's extension.
absl::Status WriteImage(const std::filesystem::path& path, const cv::Mat& image);

}  // namespace symbench::io
