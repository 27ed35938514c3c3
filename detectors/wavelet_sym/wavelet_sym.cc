#include "detectors/wavelet_sym/wavelet_sym.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "core/prediction.h"
#include "detectors/wavelet_sym/axis_grid.h"
#include "detectors/wavelet_sym/features.h"
#include "detectors/wavelet_sym/peaks.h"
#include "detectors/wavelet_sym/votes.h"
#include "opencv2/imgproc.hpp"

namespace symbench::detectors::wavelet_sym {
namespace {

// Both pixels of each pair that voted near the peak, whatever its weight.
std::vector<cv::Point> Supporters(const Peak& peak, const std::vector<Vote>& votes,
                                  const std::vector<Feature>& features, const AxisGrid& grid) {
  std::vector<cv::Point> pixels;
  for (const Vote& vote : votes) {
    const auto [angle, distance] = grid.Offset(peak.cell, vote.cell);
    if (std::max(std::abs(angle), std::abs(distance)) > kPeakReach) continue;
    pixels.push_back(features[vote.first].pixel);
    pixels.push_back(features[vote.second].pixel);
  }
  return pixels;
}

// The part of a line inside the convex hull of the pixels, if it has any length.
std::optional<Segment> InsideHull(const Segment& line, const std::vector<cv::Point>& pixels) {
  if (pixels.empty()) return std::nullopt;
  std::vector<cv::Point> hull;
  cv::convexHull(pixels, hull);
  if (hull.size() < 3) return std::nullopt;
  std::vector<Point> crossings;
  for (size_t i = 0; i < hull.size(); ++i) {
    const std::optional<Point> crossing = Crossing(line, {hull[i], hull[(i + 1) % hull.size()]});
    if (crossing) crossings.push_back(*crossing);
  }
  if (crossings.empty()) return std::nullopt;
  const auto [first, last] =
      std::ranges::minmax(crossings, {}, [&](Point p) { return p.dot(line.b - line.a); });
  if (first == last) return std::nullopt;
  return Segment{first, last};
}

std::vector<Axis> FindAxes(const cv::Mat& image, const WaveletSymOptions& options) {
  const std::vector<Feature> features = FindFeatures(image, options.mode);
  const AxisGrid grid(image.size(), options.mode);
  const std::vector<Vote> votes = CastVotes(features, grid);
  std::vector<Axis> axes;
  for (const Peak& peak : FindPeaks(votes, grid)) {
    if (std::ssize(axes) >= options.max_axes) break;
    const Segment line = grid.Line(peak.cell);
    std::optional<Segment> segment = InsideHull(line, Supporters(peak, votes, features, grid));
    if (!segment) segment = Clip(line, Frame(image.size()));
    if (segment) axes.push_back({*segment, peak.score});
  }
  return axes;
}

class WaveletSymDetector : public Detector {
 public:
  explicit WaveletSymDetector(const WaveletSymOptions& options) : options_(options) {}

  absl::StatusOr<Prediction> Detect(const Query& query) const override {
    const bool original = options_.mode == WaveletSymMode::kOriginal;
    return Prediction{
        .axes = WaveletSym(original ? query.pixels : GreyIfColourless(query.pixels), options_)};
  }

 private:
  WaveletSymOptions options_;
};

DetectorEntry Entry(std::string name, std::string summary, WaveletSymMode mode) {
  return {.info = {.name = std::move(name),
                   .summary = std::move(summary),
                   .package = "detectors/wavelet_sym",
                   .cost_s = 0.1},
          .make = [mode](const DetectorOptions& options) -> std::unique_ptr<Detector> {
            return std::make_unique<WaveletSymDetector>(
                WaveletSymOptions{.mode = mode, .max_axes = options.max_results});
          }};
}

}  // namespace

std::vector<Axis> WaveletSym(const cv::Mat& image, const WaveletSymOptions& options) {
  const cv::Mat reduced = Reduce(image, options.max_side_px);
  return Rescale({.axes = FindAxes(reduced, options)}, reduced.size(), image.size()).axes;
}

cv::Mat GreyIfColourless(const cv::Mat& image) {
  if (image.channels() == 1) return image;
  for (int y = 0; y < image.rows; ++y) {
    const auto* const row = image.ptr<cv::Vec3b>(y);
    if (std::any_of(row, row + image.cols,
                    [](const cv::Vec3b& bgr) { return bgr[0] != bgr[1] || bgr[1] != bgr[2]; }))
      return image;
  }
  cv::Mat grey;
  cv::extractChannel(image, grey, 0);
  return grey;
}

DetectorEntry WaveletSymEntry() {
  return Entry("wavelet_sym", "Elawady et al. 2017, with the program's faults repaired",
               WaveletSymMode::kRepaired);
}

DetectorEntry WaveletSymOriginalEntry() {
  return Entry("wavelet_sym_original", "Elawady et al. 2017, as the authors' program computes it",
               WaveletSymMode::kOriginal);
}

}  // namespace symbench::detectors::wavelet_sym
