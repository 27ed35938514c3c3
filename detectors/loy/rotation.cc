#include "detectors/loy/rotation.h"

#include <algorithm>
#include <cmath>

#include "detectors/loy/matching.h"
#include "detectors/loy/vote_table.h"

namespace symbench::loy {
namespace {

constexpr int kPartners = 4;
constexpr double kCoincidentVotes = 4;
constexpr double kSupportPx = 5;
constexpr int kGreatestOrder = 12;
constexpr double kOrderWindowDeg = 20;

struct Vote {
  Segment pair{};
  Point centre{};
  int turn_deg = 0;  // 1..180.
};

std::vector<Vote> CastVotes(const std::vector<Keypoint>& keypoints, cv::Size size) {
  const cv::Rect2d picture(-0.5, -0.5, size.width, size.height);
  std::vector<Vote> votes;
  for (const Match& match : MatchKeypoints(keypoints, Likeness::kTurned, kPartners)) {
    const Keypoint& first = keypoints[match.first];
    const Keypoint& second = keypoints[match.second];
    const double turn = std::remainder(second.orientation_rad - first.orientation_rad, 2 * kPi);
    if (turn == 0) continue;
    const Segment pair{first.position, second.position};
    const Point step = pair.b - pair.a;
    const Point centre = Midpoint(pair) + Point(-step.y, step.x) / (2 * std::tan(turn / 2));
    if (!picture.contains(centre)) continue;
    votes.push_back({pair, centre, std::max(1, cvRound(Degrees(std::abs(turn))))});
  }
  return votes;
}

// The n whose multiples of 360/n gather the most turns, less those half way between, over n.
int Order(const std::vector<int>& turns_deg) {
  int best = 0;
  double best_response = 0;
  for (int order = 2; order <= kGreatestOrder; ++order) {
    double count = 0;
    for (int multiple = 1; multiple <= order; ++multiple) {
      const auto near = std::ranges::count_if(turns_deg, [&](int turn_deg) {
        return std::abs(turn_deg - 180.0 * multiple / order) <= kOrderWindowDeg / 2;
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

Centre Describe(const Peak& peak, const std::vector<Vote>& votes) {
  Centre centre{.position = peak.cell, .score = peak.score};
  std::vector<int> turns_deg;
  for (const Vote& vote : votes) {
    if (cv::norm(vote.centre - centre.position) > kSupportPx) continue;
    turns_deg.push_back(vote.turn_deg);
    centre.radius_px = std::max({centre.radius_px, cv::norm(vote.pair.a - centre.position),
                                 cv::norm(vote.pair.b - centre.position)});
  }
  centre.order = Order(turns_deg);
  return centre;
}

}  // namespace

std::vector<Centre> FindCentres(const std::vector<Keypoint>& keypoints, cv::Size size,
                                int max_count) {
  const std::vector<Vote> votes = CastVotes(keypoints, size);
  VoteTable table(size, Seam::kNone);
  for (const Vote& vote : votes) table.Add(vote.centre, 1);
  std::vector<Centre> centres;
  for (const Peak& peak : table.Peaks(kCoincidentVotes)) {
    if (std::ssize(centres) >= max_count) break;
    centres.push_back(Describe(peak, votes));
  }
  return centres;
}

}  // namespace symbench::loy
