#include "detectors/loy/rotation.h"

#include <algorithm>
#include <cmath>

#include "detectors/loy/matching.h"
#include "detectors/loy/vote_table.h"

namespace symbench::detectors::loy {
namespace {

constexpr int kPartners = 4;
constexpr double kCoincidentVotes = 4;
constexpr double kCentreSupportPx = 5;
constexpr int kGreatestOrder = 12;
constexpr double kOrderWindowDeg = 20;

struct CentreVote {
  Segment pair{};
  Point centre{};
  int rotation_deg = 0;  // 1..180.
};

std::vector<CentreVote> CastCentreVotes(const std::vector<Keypoint>& keypoints, cv::Size size) {
  const cv::Rect2d image(-0.5, -0.5, size.width, size.height);
  std::vector<CentreVote> votes;
  for (const Match& match : MatchKeypoints(keypoints, Likeness::kRotated, kPartners)) {
    const Keypoint& first = keypoints[match.first];
    const Keypoint& second = keypoints[match.second];
    const double rotation = std::remainder(second.orientation_rad - first.orientation_rad, 2 * kPi);
    if (rotation == 0) continue;
    const Segment pair{first.position, second.position};
    const Point step = pair.b - pair.a;
    const Point centre = Midpoint(pair) + Point(-step.y, step.x) / (2 * std::tan(rotation / 2));
    if (!image.contains(centre)) continue;
    votes.push_back({pair, centre, std::max(1, cvRound(Degrees(std::abs(rotation))))});
  }
  return votes;
}

// The n whose multiples of 360/n gather the most rotations, less those half way between, over n.
int Order(const std::vector<int>& rotations_deg) {
  int best = 0;
  double best_response = 0;
  for (int order = 2; order <= kGreatestOrder; ++order) {
    double count = 0;
    for (int multiple = 1; multiple <= order; ++multiple) {
      const auto near = std::ranges::count_if(rotations_deg, [&](int rotation_deg) {
        return std::abs(rotation_deg - 180.0 * multiple / order) <= kOrderWindowDeg / 2;
      });
      count += multiple % 2 == 0 ? near : -near;
    }
    if (count / order > best_response) {
      best = order;
      best_response = count / order;
    }
  }
  return best;
}

Centre DescribeCentre(const Peak& peak, const std::vector<CentreVote>& votes) {
  Centre centre{.position = peak.cell, .score = peak.score};
  std::vector<int> rotations_deg;
  for (const CentreVote& vote : votes) {
    if (cv::norm(vote.centre - centre.position) > kCentreSupportPx) continue;
    rotations_deg.push_back(vote.rotation_deg);
    centre.radius_px = std::max({centre.radius_px, cv::norm(vote.pair.a - centre.position),
                                 cv::norm(vote.pair.b - centre.position)});
  }
  centre.order = Order(rotations_deg);
  return centre;
}

}  // namespace

std::vector<Centre> FindCentres(const std::vector<Keypoint>& keypoints, cv::Size size,
                                int max_count) {
  const std::vector<CentreVote> votes = CastCentreVotes(keypoints, size);
  VoteTable table(size, Seam::kNone);
  for (const CentreVote& vote : votes) table.Add(vote.centre, 1);
  std::vector<Centre> centres;
  for (const Peak& peak : table.Peaks(kCoincidentVotes)) {
    if (std::ssize(centres) >= max_count) break;
    centres.push_back(DescribeCentre(peak, votes));
  }
  return centres;
}

}  // namespace symbench::detectors::loy
