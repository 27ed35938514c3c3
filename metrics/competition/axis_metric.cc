#include "metrics/competition/axis_metric.h"

#include <string>

#include "absl/strings/str_format.h"
#include "core/map_segments.h"
#include "metrics/competition/sweep.h"

namespace symbench::metrics {
namespace {

// Of zero length if no part of it is inside.
Segment Inside(const Segment& segment, cv::Size size) {
  return Clip(OntoBorder(segment, size), Frame(size)).value_or(Segment{});
}

std::vector<Segment> TrueSegments(const Truth& truth) {
  std::vector<Segment> segments;
  for (const TrueAxis& axis : truth.axes) {
    const Segment inside = Inside(axis.segment, truth.size);
    if (inside.a != inside.b) segments.push_back(inside);
  }
  return segments;
}

class AxisMetric : public Metric {
 public:
  AxisMetric(const AxisRule& rule, Duplicates duplicates)
      : rule_(rule), duplicates_(duplicates), name_(Suffix(rule.name, duplicates)) {}

  std::string Id() const override {
    return absl::StrFormat("%s v1 (%g degrees, %g)", name_, rule_.angle_deg, rule_.fraction);
  }

  absl::StatusOr<std::vector<double>> Tally(const Prediction& prediction,
                                            const Truth& truth) const override {
    const std::vector<Axis> axes = SegmentsOf(prediction);
    std::vector<double> scores;
    scores.reserve(axes.size());
    for (const Axis& axis : axes) scores.push_back(axis.score);
    return PackAssignments(std::ssize(TrueSegments(truth)), scores,
                           AssignAxes(axes, truth, rule_, duplicates_));
  }

  Scores Summarise(std::span<const ImageTally> tallies) const override {
    return SummariseAssignments(tallies, name_);
  }

 private:
  AxisRule rule_;
  Duplicates duplicates_;
  std::string name_;
};

}  // namespace

std::vector<Assignment> AssignAxes(std::span<const Axis> axes, const Truth& truth,
                                   const AxisRule& rule, Duplicates duplicates) {
  const std::vector<Segment> truths = TrueSegments(truth);
  std::vector<Segment> detections;
  for (const Axis& axis : axes) detections.push_back(Inside(axis.segment, truth.size));
  const auto match = [&](int detection, const Segment& other) {
    return Match(rule, detections[detection], other, truth.size);
  };
  return Assign({.detections = static_cast<int>(detections.size()),
                 .truths = static_cast<int>(truths.size()),
                 .match = [&](int i, int j) { return match(i, truths[j]); },
                 .repeats = [&](int i, int j) { return match(i, detections[j]).has_value(); }},
                duplicates);
}

std::unique_ptr<Metric> MakeAxisMetric(const AxisRule& rule, Duplicates duplicates) {
  return std::make_unique<AxisMetric>(rule, duplicates);
}

}  // namespace symbench::metrics
