#include "detectors/loy/keypoints.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "opencv2/features2d.hpp"

namespace symbench::loy {
namespace {

cv::Mat1b Grey(const cv::Mat& picture) {
  if (picture.channels() == 1) return picture;
  cv::Mat1b grey(picture.size());
  for (int y = 0; y < picture.rows; ++y) {
    const auto* const row = picture.ptr<cv::Vec3b>(y);
    std::transform(row, row + picture.cols, grey[y],
                   [](const cv::Vec3b& bgr) { return (bgr[0] + bgr[1] + bgr[2] + 1) / 3; });
  }
  return grey;
}

}  // namespace

std::vector<Keypoint> FindKeypoints(const cv::Mat& picture, int max_count) {
  if (std::min(picture.cols, picture.rows) < 6) return {};
  std::vector<cv::KeyPoint> found;
  cv::Mat1b descriptors;
  cv::SIFT::create(max_count, 3, 0.04, 10, 1.6, CV_8U, true)
      ->detectAndCompute(Grey(picture), cv::noArray(), found, descriptors);
  std::vector<Keypoint> keypoints;
  for (int i = 0; i < std::min<int>(found.size(), max_count); ++i) {
    keypoints.push_back({found[i].pt, found[i].size / 2, Radians(found[i].angle)});
    std::copy_n(descriptors[i], kDescriptorSize, keypoints.back().descriptor.begin());
  }
  return keypoints;
}

Descriptor Mirrored(const Descriptor& descriptor) {
  Descriptor mirrored;
  for (int i = 0; i < kDescriptorSize; ++i) {
    const int row = i / 32;
    const int column = i / 8 % 4;
    mirrored[i] = descriptor[32 * (3 - row) + 8 * column + (8 - i % 8) % 8];
  }
  return mirrored;
}

}  // namespace symbench::loy
