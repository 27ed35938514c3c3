#include "detectors/loy/reflection.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "detectors/loy/matching.h"
#include "detectors/loy/vote_table.h"

namespace symbench::detectors::loy {
namespace {

constexpr int kHalfTurnDeg = 180;
constexpr double kSupportDeg = 3;
constexpr double kAxisSupportPx = 3;
constexpr double kOverhangPx = 5;

// The points p with (p - origin) . Direction(normal) = distance.
struct Line {
  double normal_deg = 0;
  double distance_px = 0;
};

// The same line, with its normal within a quarter turn of `normal_deg`.
Line Facing(const Line& line, double normal_deg) {
  const double half_turns = std::round((normal_deg - line.normal_deg) / kHalfTurnDeg);
  return {line.normal_deg + half_turns * kHalfTurnDeg,
          std::fmod(half_turns, 2) == 0 ? line.distance_px : -line.distance_px};
}

struct AxisVote {
  Line axis{};
  Point midpoint{};
  double weight = 0;
};

std::vector<AxisVote> CastAxisVotes(const std::vector<Keypoint>& keypoints, Point origin) {
  std::vector<AxisVote> votes;
  for (const Match& match : MatchKeypoints(keypoints, Likeness::kMirrored, 1)) {
    const Keypoint& first = keypoints[match.first];
    const Keypoint& second = keypoints[match.second];
    const Segment pair{first.position, second.position};
    const double theta = Orientation(pair);
    const double weight = -std::cos(first.orientation_rad + second.orientation_rad - 2 * theta);
    if (weight <= 0) continue;
    const Line axis{Degrees(theta), (Midpoint(pair) - origin).dot(Direction(theta))};
    // Into the range that rounds to 0..179 degrees.
    votes.push_back({Facing(axis, (kHalfTurnDeg - 1) / 2.0), Midpoint(pair), weight});
  }
  return votes;
}

// The box round the midpoints of the votes near an axis; empty if there are none.
cv::Rect2d Extent(const Line& axis, const std::vector<AxisVote>& votes) {
  const Point overhang(kOverhangPx, kOverhangPx);
  cv::Rect2d box;
  for (const AxisVote& vote : votes) {
    const Line line = Facing(vote.axis, axis.normal_deg);
    if (std::abs(line.normal_deg - axis.normal_deg) <= kSupportDeg &&
        std::abs(line.distance_px - axis.distance_px) <= kAxisSupportPx) {
      box |= cv::Rect2d(vote.midpoint - overhang, vote.midpoint + overhang);
    }
  }
  return box;
}

}  // namespace

std::vector<Axis> FindAxes(const std::vector<Keypoint>& keypoints, cv::Size size, int max_count) {
  const Point origin(size.width / 2.0 - 1, size.height / 2.0 - 1);
  const int reach_px = cvCeil(std::hypot(size.width, size.height) / 2);
  const std::vector<AxisVote> votes = CastAxisVotes(keypoints, origin);
  VoteTable table({2 * reach_px + 1, kHalfTurnDeg}, Seam::kReversed);
  for (const AxisVote& vote : votes) {
    table.Add({reach_px + cvRound(vote.axis.distance_px), cvRound(vote.axis.normal_deg)},
              vote.weight);
  }

  std::vector<Axis> axes;
  for (const Peak& peak : table.Peaks(0)) {
    if (std::ssize(axes) >= max_count) break;
    const Line line{1.0 * peak.cell.y, 1.0 * peak.cell.x - reach_px};
    const cv::Rect2d extent = Extent(line, votes) & Frame(size);
    if (extent.empty()) continue;
    const Point normal = Direction(Radians(line.normal_deg));
    const Point foot = origin + line.distance_px * normal;
    const Point along = (reach_px + 1) * Point(-normal.y, normal.x);
    const std::optional<Segment> segment = Clip({foot - along, foot + along}, extent);
    if (segment) axes.push_back({*segment, peak.score});
  }
  return axes;
}

}  // namespace symbench::detectors::loy
