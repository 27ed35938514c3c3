#include "human_studies/audit/image_audit.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <tuple>

#include "core/map_segments.h"
#include "core/statistics.h"
#include "core/status_macros.h"
#include "metrics/competition/match_rules.h"
#include "metrics/wf1.h"

namespace symbench::human_studies {
namespace {

constexpr int kSamples = 64;
constexpr size_t kMaxAxes = 10;
constexpr double kReach = 0.01;  // These two are shares of the diagonal.
constexpr double kShift = 0.025;
constexpr double kRotationRad = Radians(10);

class Evidence {
 public:
  Evidence(const Prediction& prediction, cv::Size size)
      : size_(size),
        diagonal_(std::hypot(size.width, size.height)),
        map_(metrics::IsListOfAxes(prediction) ? cv::Mat1f() : prediction.map),
        axes_(prediction.axes) {
    const std::vector<double> relative = RelativeScores(axes_);
    for (size_t i = 0; i < axes_.size(); ++i) axes_[i].score = relative[i];
  }

  // The mean along the part of the segment that lies in the image; undefined if none does.
  double Along(const Segment& segment) const {
    const std::optional<Segment> inside = Clip(segment, Frame(size_));
    if (!inside) return kUndefined;
    std::vector<Axis> alike = axes_;
    std::erase_if(alike, [&](const Axis& axis) {
      return AngleBetween(axis.segment, segment) > 2 * kRotationRad;
    });
    double sum = 0;
    for (int i = 0; i < kSamples; ++i) {
      const Point point = inside->a + (i + 0.5) / kSamples * (inside->b - inside->a);
      sum += map_.empty() ? BestNear(point, alike) : map_(cv::Point(point));
    }
    return sum / kSamples;
  }

  double AboveMoved(const Segment& segment) const {
    const double own = Along(segment);
    const double angle_rad = Orientation(segment);
    const Point middle = Midpoint(segment);
    std::vector<double> wins;
    for (const double side : {-1, 1}) {
      const Point shift = side * kShift * diagonal_ * Direction(angle_rad + kPi / 2);
      const Point half = Length(segment) / 2 * Direction(angle_rad + side * kRotationRad);
      for (const double moved :
           {Along({segment.a + shift, segment.b + shift}), Along({middle - half, middle + half})}) {
        if (!std::isnan(own - moved)) wins.push_back(own > moved ? 1 : own == moved ? 0.5 : 0);
      }
    }
    return Mean(wins);
  }

 private:
  float BestNear(Point point, const std::vector<Axis>& axes) const {
    double best = 0;
    for (const Axis& axis : axes) {
      if (axis.score > best && Distance(point, axis.segment) <= kReach * diagonal_)
        best = axis.score;
    }
    return static_cast<float>(best);
  }

  cv::Size size_;
  double diagonal_;
  cv::Mat1f map_;
  std::vector<Axis> axes_;  // With relative scores.
};

}  // namespace

absl::StatusOr<ImageAudit> AuditImage(const Prediction& prediction, const Truth& truth) {
  RETURN_IF_ERROR(metrics::CheckScoresCanBeDrawn(prediction.axes));
  ImageAudit audit{.size = truth.size};
  for (const Axis& axis : SegmentsOf(prediction)) {
    if (audit.detector.size() < kMaxAxes) audit.detector.push_back({axis.segment, axis.score});
  }
  const Evidence evidence(prediction, truth.size);
  for (const auto& [segment, votes, width_px] : truth.axes) {
    SeenAxis seen{segment, votes, evidence.Along(segment), evidence.AboveMoved(segment)};
    for (ReportedAxis& reported : audit.detector) {
      if (metrics::Match(metrics::kCvpr2013Segment, reported.segment, segment, truth.size)) {
        seen.found = reported.seen = true;
      }
    }
    audit.people.push_back(seen);
  }
  std::ranges::sort(audit.people, std::greater(), [](const SeenAxis& axis) {
    const auto& [a, b] = axis.segment;
    return std::tuple(axis.votes, a.x, a.y, b.x, b.y);
  });
  return audit;
}

double BestScore(const ImageAudit& audit) {
  return audit.detector.empty() ? 0 : audit.detector[0].score;
}

std::vector<double> Pack(const ImageAudit& audit) {
  std::vector<double> numbers;
  const auto add = [&](auto... values) { (numbers.push_back(values), ...); };
  add(audit.size.width, audit.size.height, audit.people.size());
  for (const auto& [segment, votes, evidence, above_moved, found] : audit.people) {
    add(segment.a.x, segment.a.y, segment.b.x, segment.b.y, votes, evidence, above_moved, found);
  }
  for (const auto& [segment, score, seen] : audit.detector) {
    add(segment.a.x, segment.a.y, segment.b.x, segment.b.y, score, seen);
  }
  return numbers;
}

ImageAudit Unpack(std::span<const double> numbers) {
  ImageAudit audit{.size = cv::Size2d(numbers[0], numbers[1])};
  auto v = numbers.begin() + 3;
  for (; std::ssize(audit.people) < numbers[2]; v += 8) {
    audit.people.push_back({{{v[0], v[1]}, {v[2], v[3]}}, v[4], v[5], v[6], v[7] != 0});
  }
  for (; v != numbers.end(); v += 6) {
    audit.detector.push_back({{{v[0], v[1]}, {v[2], v[3]}}, v[4], v[5] != 0});
  }
  return audit;
}

}  // namespace symbench::human_studies
