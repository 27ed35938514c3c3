#include "detectors/cicconet/registration.h"

#include <algorithm>
#include <functional>

#include "core/random.h"
#include "detectors/cicconet/patch_search.h"
#include "opencv2/imgproc.hpp"

namespace symbench::detectors::cicconet {
namespace {

constexpr int kVoteReachPx = 6;
constexpr double kVoteSigmaPx = 3;

// Rescaled to the full range of a byte.
cv::Mat1b GradientMagnitude(const cv::Mat1f& grey) {
  cv::Mat1f dx;
  cv::Mat1f dy;
  cv::Sobel(grey, dx, -1, 1, 0, 3, 1, 0, cv::BORDER_REPLICATE);
  cv::Sobel(grey, dy, -1, 0, 1, 3, 1, 0, cv::BORDER_REPLICATE);
  cv::magnitude(dx, dy, dx);
  cv::Mat1b magnitude;
  cv::normalize(dx, magnitude, 0, 255, cv::NORM_MINMAX, CV_8U);
  return magnitude;
}

// A flip from left to right and then a rotation about the middle: the reflection in the line
// through the middle whose normal is at half the rotation's angle.
cv::Mat1b Reflected(const cv::Mat1b& image, Point middle, double normal_rad) {
  const Point n = Direction(normal_rad);
  const Point shift = 2 * n.dot(middle) * n;
  const cv::Matx23d reflection(1 - 2 * n.x * n.x, -2 * n.x * n.y, shift.x,  //
                               -2 * n.x * n.y, 1 - 2 * n.y * n.y, shift.y);
  cv::Mat1b reflected;
  cv::warpAffine(image, reflected, reflection, image.size());
  return reflected;
}

std::vector<cv::Point> DrawPatches(const cv::Mat1b& image, int side_px,
                                   const RegistrationOptions& options, Random random) {
  std::vector<cv::Point> corners;
  const double area = side_px * side_px;
  for (int i = 0; i < options.patches; ++i) {
    const cv::Point corner{random.Integer(0, image.cols - side_px),
                           random.Integer(0, image.rows - side_px)};
    const cv::Mat1b patch = image({corner, cv::Size(side_px, side_px)});
    const double mean = cv::sum(patch)[0] / area;
    const double variance = (cv::norm(patch, cv::NORM_L2SQR) / area - mean * mean) / (255 * 255);
    if (variance > options.min_variance) corners.push_back(corner);
  }
  return corners;
}

struct Consensus {
  cv::Point shift{};
  double votes = 0;
};

// The highest cell of the smoothed votes. Shifts are shorter than `reach` along each direction.
Consensus Vote(const std::vector<PatchMatch>& matches, cv::Size reach) {
  constexpr int kSide = 2 * kVoteReachPx + 1;
  cv::Mat1f profile = cv::getGaussianKernel(kSide, kVoteSigmaPx, CV_32F);
  profile /= profile(kVoteReachPx);
  cv::Mat1f table(reach * 2 + cv::Size(kSide, kSide), 0);
  Consensus best;
  for (const PatchMatch& match : matches) {
    for (int y = 0; y < kSide; ++y) {
      for (int x = 0; x < kSide; ++x) {
        const cv::Point cell = match.shift + cv::Point(x, y);
        const float votes = table(cell + cv::Point(reach)) += profile(x) * profile(y);
        if (votes > best.votes) best = {cell - cv::Point(kVoteReachPx, kVoteReachPx), votes};
      }
    }
  }
  return best;
}

std::vector<ScoredLine> BestRotations(const std::vector<ScoredLine>& rotations, int count) {
  std::vector<ScoredLine> lines;
  const size_t n = rotations.size();
  for (size_t i = 0; i < n; ++i) {
    const double beside = std::max(rotations[(i + 1) % n].score, rotations[(i + n - 1) % n].score);
    if (rotations[i].score > 0 && rotations[i].score >= beside) lines.push_back(rotations[i]);
  }
  std::ranges::stable_sort(lines, std::greater(), &ScoredLine::score);
  if (std::ssize(lines) > count) lines.resize(count);
  return lines;
}

}  // namespace

std::vector<ScoredLine> FindLinesByRegistration(const cv::Mat1f& grey, int count,
                                                const RegistrationOptions& options) {
  const int fitting_px = std::min(grey.cols, grey.rows) / 2 / kPatchUnitPx * kPatchUnitPx;
  const int side_px = std::min(options.patch_side_px, fitting_px);
  if (side_px == 0) return {};
  const cv::Mat1b gradient = GradientMagnitude(grey);
  const PatchSearch search(gradient, side_px);
  const Point middle = Frame(grey.size()).br() / 2;

  std::vector<ScoredLine> rotations;
  for (int rotation = 0; rotation < options.rotations; ++rotation) {
    const double normal_rad = kPi * rotation / options.rotations;
    const cv::Mat1b reflected = Reflected(gradient, middle, normal_rad);
    std::vector<PatchMatch> matches = search.Locate(
        reflected, DrawPatches(reflected, side_px, options, Random(0, "cicconet", rotation)));
    std::erase_if(matches, [&](const PatchMatch& match) {
      return match.correlation <= options.min_correlation;
    });
    const Consensus consensus = Vote(matches, grey.size());
    rotations.push_back({middle + Point(consensus.shift) / 2, normal_rad, consensus.votes});
  }
  return BestRotations(rotations, count);
}

}  // namespace symbench::detectors::cicconet
