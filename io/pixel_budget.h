// Stops OpenCV's decoders between reading a header and taking memory for the pixels.
//
// OpenCV has no call that reads only a header, and its own size limit can be set only before the
// process starts. But every decoder allocates its output through the default allocator.

#pragma once

#include <cstdint>
#include <optional>

#include "opencv2/core/types.hpp"

namespace symbench::io {

// While it lives, allocating a cv::Mat of over `limit_px` elements on this thread throws
// cv::Exception.
class PixelBudget {
 public:
  // Replaces OpenCV's default allocator for the whole process, so it is for `main` to call. Until
  // then a budget refuses nothing.
  static void Install();

  explicit PixelBudget(int64_t limit_px);
  ~PixelBudget();
  PixelBudget(const PixelBudget&) = delete;
  PixelBudget& operator=(const PixelBudget&) = delete;

  // The size of the matrix that was refused, if one was.
  std::optional<cv::Size> refused() const { return refused_; }

 private:
  class Allocator;

  int64_t limit_px_;
  mutable std::optional<cv::Size> refused_;
};

}  // namespace symbench::io
