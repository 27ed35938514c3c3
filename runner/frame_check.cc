#include "runner/frame_check.h"

#include <algorithm>
#include <array>
#include <cmath>
#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "metrics/competition/match_rules.h"
#include "opencv2/core.hpp"

namespace symbench::runner {
namespace {

// The places in a tally.
enum Evidence {
  kMapPeak,
  kMaxCoordinate,
  kHasFraction,
  kIsListed,
  kIsOfLargerCopy,
  kIsHit,
  kIsHitAsPercent,
  kEvidenceCount
};

// Whether the best axis or centre, with its coordinates scaled, is loosely a true one.
bool IsHit(const Prediction& prediction, const Truth& truth, Point scale) {
  const auto scaled = [&](Point point) { return Point(point.x * scale.x, point.y * scale.y); };
  const auto on_axis = [&](const TrueAxis& axis) {
    const Segment& best = prediction.axes[0].segment;
    return metrics::Match(metrics::kLineOnly, {scaled(best.a), scaled(best.b)}, axis.segment,
                          truth.size)
        .has_value();
  };
  const auto on_centre = [&](const Centre& centre) {
    return metrics::Match(metrics::kWideCentre, scaled(prediction.centres[0].position),
                          centre.position, truth.size)
        .has_value();
  };
  return (!prediction.axes.empty() && std::ranges::any_of(truth.axes, on_axis)) ||
         (!prediction.centres.empty() && std::ranges::any_of(truth.centres, on_centre));
}

// The same at some smaller scale, where `best` is the middle of the best axis or centre.
bool IsHitWhenReduced(const Prediction& prediction, Point best, const Truth& truth) {
  const auto fits = [&](Point middle) {
    const double scale = cv::norm(middle) / cv::norm(best);
    return scale < 1 && IsHit(prediction, truth, {scale, scale});
  };
  return std::ranges::any_of(truth.axes, fits,
                             [](const TrueAxis& axis) { return Midpoint(axis.segment); }) ||
         std::ranges::any_of(truth.centres, fits, &Centre::position);
}

class EvidenceMetric : public metrics::Metric {
 public:
  std::string Id() const override { return "frame evidence v1"; }

  absl::StatusOr<std::vector<double>> Tally(const Prediction& prediction,
                                            const Truth& truth) const override {
    std::vector<double> evidence(kEvidenceCount);
    for (const cv::Mat1f& map : {prediction.map, prediction.centre_map}) {
      if (!map.empty())
        evidence[kMapPeak] = std::max(evidence[kMapPeak], cv::norm(map, cv::NORM_INF));
    }
    std::vector<Segment> found;
    found.reserve(prediction.axes.size() + prediction.centres.size());
    for (const Axis& axis : prediction.axes) found.push_back(axis.segment);
    for (const Centre& centre : prediction.centres)
      found.push_back({centre.position, centre.position});
    constexpr int kMinSidePx = 8;
    if (found.empty() || std::min(truth.size.width, truth.size.height) < kMinSidePx)
      return evidence;
    for (const auto& [a, b] : found) {
      for (const double value : {a.x, a.y, b.x, b.y}) {
        evidence[kMaxCoordinate] = std::max(evidence[kMaxCoordinate], std::abs(value));
        if (value != std::round(value)) evidence[kHasFraction] = 1;
      }
    }
    const cv::Rect2d image(-1, -1, truth.size.width + 2, truth.size.height + 2);
    evidence[kIsListed] = 1;
    const bool outside = std::ranges::none_of(
        found, [&](const Segment& one) { return image.contains(one.a) || Clip(one, image); });
    evidence[kIsOfLargerCopy] = outside && IsHitWhenReduced(prediction, Midpoint(found[0]), truth);
    evidence[kIsHit] = IsHit(prediction, truth, {1, 1});
    evidence[kIsHitAsPercent] =
        IsHit(prediction, truth, {truth.size.width / 100.0, truth.size.height / 100.0});
    return evidence;
  }

  metrics::Scores Summarise(std::span<const metrics::ImageTally> /*tallies*/) const override {
    return {};
  }
};

// The greatest value of all the maps is that of a mask, or of 8 to 12 bits, taken at face value.
absl::Status CheckPeak(double peak) {
  constexpr int kLevelOfOneIn8Bits = 257;
  const int level = cvRound(peak * 65535);
  if (level == kLevelOfOneIn8Bits || level == 1) {
    return absl::InvalidArgumentError(
        "its maps look like masks of 0 and 1, but in a PNG file 1 is 255 with 8 bits and 65535 "
        "with 16. Multiply them by that");
  }
  if ((level >= 128 && level <= 255) || level == 1023 || level == 4095) {
    return absl::InvalidArgumentError(
        absl::StrCat("its maps reach only ", level,
                     " of 65535, which is 1 in a PNG file with 16 bits. Scale them to that, or "
                     "save them with 8 bits"));
  }
  return absl::OkStatus();
}

}  // namespace

const metrics::Metric& FrameEvidence() {
  static const auto& metric = *new EvidenceMetric;
  return metric;
}

absl::Status CheckFrame(std::span<const metrics::ImageTally> evidence) {
  std::array<double, kEvidenceCount> max{};
  std::array<double, kEvidenceCount> sum{};
  for (const metrics::ImageTally& image : evidence) {
    for (size_t i = 0; i < max.size(); ++i) {
      max[i] = std::max(max[i], image.values[i]);
      sum[i] += image.values[i];
    }
  }
  RETURN_IF_ERROR(CheckPeak(max[kMapPeak]));
  // An axis may run somewhat past the border.
  constexpr double kMaxShare = 1.5;
  if (max[kMaxCoordinate] <= kMaxShare && max[kHasFraction] > 0) {
    return absl::InvalidArgumentError(
        "all its coordinates are within about [0, 1], so they look like shares of the image's "
        "sides. Give pixels");
  }
  if (max[kMaxCoordinate] <= 100 * kMaxShare && sum[kIsHitAsPercent] > 4 * sum[kIsHit] &&
      4 * sum[kIsHitAsPercent] >= sum[kIsListed]) {
    return absl::InvalidArgumentError(
        "its coordinates fit the labels as percentages of the image's sides, and not as pixels. "
        "Give pixels");
  }
  if (sum[kIsHit] == 0 && 2 * sum[kIsOfLargerCopy] > sum[kIsListed]) {
    return absl::InvalidArgumentError(
        "in most images all that it finds lies outside the image, and fits the labels when "
        "reduced. Are its coordinates those of a larger copy?");
  }
  return absl::OkStatus();
}

}  // namespace symbench::runner
