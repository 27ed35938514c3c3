#include "metrics/patterns/pattern_metrics.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/map_segments.h"
#include "metrics/competition/match_rules.h"
#include "metrics/patterns/one_point.h"
#include "opencv2/core.hpp"

namespace symbench::metrics {
namespace {

// A metric whose tally is the value of each of its measures.
class PlainMetric : public Metric {
 public:
  using Measurer = std::vector<double>(const Prediction&, const Truth&);

  PlainMetric(std::string id, std::vector<std::string> names, Measurer* measure)
      : id_(std::move(id)), names_(std::move(names)), measure_(measure) {}

  std::string Id() const override { return id_; }

  absl::StatusOr<std::vector<double>> Tally(const Prediction& prediction,
                                            const Truth& truth) const override {
    return measure_(prediction, truth);
  }

  Scores Summarise(std::span<const ImageTally> tallies) const override {
    Scores scores;
    for (size_t i = 0; i < names_.size(); ++i) {
      Measure& measure = scores.measures.emplace_back(names_[i]);
      for (const ImageTally& tally : tallies) measure.per_image.push_back(tally.values[i]);
    }
    return scores;
  }

 private:
  std::string id_;
  std::vector<std::string> names_;
  Measurer* measure_;
};

cv::Mat1f Spot(Point centre, double deviation_px, cv::Size size) {
  // Far tails are cut, since arithmetic on subnormal numbers is slow.
  const auto bell = [&](double offset_px) {
    return std::abs(offset_px) > 6 * deviation_px
               ? 0.F
               : static_cast<float>(std::exp(-std::pow(offset_px / deviation_px, 2) / 2));
  };
  std::vector<float> across(size.width);
  for (int x = 0; x < size.width; ++x) across[x] = bell(x - centre.x);
  cv::Mat1f spot(size);
  for (int y = 0; y < size.height; ++y) {
    std::ranges::transform(across, spot[y],
                           [down = bell(y - centre.y)](float value) { return value * down; });
  }
  return spot;
}

double MapDistance(const Prediction& prediction, std::optional<Point> point, const Centre& centre,
                   cv::Size size) {
  if (centre.radius_px == 0) return kUndefined;
  const cv::Mat1f truth = Spot(centre.position, centre.radius_px / 2, size);
  cv::Mat1f found;
  if (!prediction.centre_map.empty()) {
    cv::normalize(prediction.centre_map, found, 0, 1, cv::NORM_MINMAX);
  } else if (point) {
    found = Spot(*point, centre.radius_px / 2, size);
  } else {
    return cv::norm(truth, cv::NORM_L2SQR);
  }
  return cv::norm(found, truth, cv::NORM_L2SQR);
}

std::vector<double> MeasurePoint(const Prediction& prediction, const Truth& truth) {
  if (truth.centres.empty()) return {kUndefined, kUndefined};
  const std::optional<Point> point = OnePoint(prediction);
  const bool success = point && std::ranges::any_of(truth.centres, [&](const Centre& centre) {
                         return cv::norm(*point - centre.position) < kSuccessDistancePx;
                       });
  return {success ? 1.0 : 0.0, MapDistance(prediction, point, truth.centres[0], truth.size)};
}

std::vector<double> MeasureAxes(const Prediction& prediction, const Truth& truth) {
  if (truth.axes.empty()) return {kUndefined, kUndefined};
  std::vector<Axis> best = SegmentsOf(prediction);
  best.resize(std::min(best.size(), truth.axes.size()));
  const double found = std::ranges::count_if(truth.axes, [&](const TrueAxis& wanted) {
    return std::ranges::any_of(best, [&](const Axis& axis) {
      return Match(kIccv2017Segment, axis.segment, wanted.segment, truth.size).has_value();
    });
  });
  return {found / truth.axes.size(), found == truth.axes.size() ? 1.0 : 0.0};
}

}  // namespace

std::unique_ptr<Metric> MakeOnePointMetric() {
  return std::make_unique<PlainMetric>(
      "one_point v1 (20 px)", std::vector<std::string>{"success", "map_distance"}, MeasurePoint);
}

std::unique_ptr<Metric> MakeAllAxesMetric() {
  return std::make_unique<PlainMetric>("all_axes v1 (iccv2017_segment)",
                                       std::vector<std::string>{"axes_found", "all_axes"},
                                       MeasureAxes);
}

}  // namespace symbench::metrics
