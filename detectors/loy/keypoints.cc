#include "detectors/loy/keypoints.h"

#include <algorithm>

#include "detectors/loy/blobs.h"
#include "detectors/loy/scale_space.h"

namespace symbench::detectors::loy {
namespace {

cv::Mat1b Grey(const cv::Mat& image) {
  if (image.channels() == 1) return image;
  cv::Mat1b grey(image.size());
  for (int y = 0; y < image.rows; ++y) {
    const auto* const row = image.ptr<cv::Vec3b>(y);
    std::transform(row, row + image.cols, grey[y],
                   [](const cv::Vec3b& bgr) { return (bgr[0] + bgr[1] + bgr[2] + 1) / 3; });
  }
  return grey;
}

}  // namespace

std::vector<Keypoint> FindKeypoints(const cv::Mat& image, int max_count) {
  const std::vector<Octave> octaves = BuildScaleSpace(Grey(image));
  std::vector<Keypoint> keypoints;
  for (const Blob& blob : FindBlobs(octaves)) {
    const Octave& octave = octaves[blob.octave];
    const cv::Mat1f& level = octave.levels[blob.level];
    for (const double orientation_rad : Orientations(level, blob.position, blob.sigma)) {
      if (std::ssize(keypoints) >= max_count) return keypoints;
      keypoints.push_back({blob.position * octave.spacing_px, blob.sigma * octave.spacing_px,
                           orientation_rad,
                           Describe(level, blob.position, blob.sigma, orientation_rad)});
    }
  }
  return keypoints;
}

}  // namespace symbench::detectors::loy
