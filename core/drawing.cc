#include "core/drawing.h"

#include "core/prediction.h"
#include "opencv2/imgproc.hpp"

namespace symbench {

cv::Scalar Bgr(uint32_t rgb) { return cv::Scalar(rgb & 0xFF, (rgb >> 8) & 0xFF, rgb >> 16); }

cv::Mat3b ColourCopy(const cv::Mat& image, int max_side_px) {
  const cv::Mat reduced = Reduce(image, max_side_px);
  if (reduced.channels() == 3) return reduced.clone();
  cv::Mat3b colour;
  cv::cvtColor(reduced, colour, cv::COLOR_GRAY2BGR);
  return colour;
}

}  // namespace symbench
