#include "human_studies/semantic/pose.h"

#include <algorithm>
#include <cmath>

#include "core/statistics.h"

namespace symbench::human_studies::semantic {
namespace {

constexpr int kNose = 0;
constexpr int kLeftEar = 3;
constexpr int kRightEar = 4;
constexpr double kNoseReach = 0.8;

struct Part {
  std::string_view name;
  int first_joint;  // Of six.
};
constexpr Part kParts[] = {{"upper_body", 5}, {"legs", 11}};

int Opposite(int joint) { return joint % 2 == 1 ? joint + 1 : joint - 1; }

Point Relative(const Body& body, int joint) {
  return (*body.pose[joint] - (body.box.tl() + body.box.br()) / 2) / body.box.height;
}

double RotationDeg(double degrees) { return std::abs(std::remainder(degrees, 360)); }

}  // namespace

std::optional<Facing> FacingOf(const Pose& pose) {
  const std::optional<Point>& left = pose[kLeftEar];
  const std::optional<Point>& right = pose[kRightEar];
  if (!pose[kNose] || (!left && !right)) return std::nullopt;
  if (!left || !right || *left == *right) {
    const Point ahead = *pose[kNose] - (left ? *left : *right);
    return Facing{std::copysign(90, ahead.x), Degrees(std::atan2(-ahead.y, std::abs(ahead.x))), 0};
  }
  const Point ears = *left - *right;
  const double span = cv::norm(ears);
  const Point ahead = *pose[kNose] - (*left + *right) / 2;
  const double sideways = ears.dot(ahead) / span;
  const double down = ears.cross(ahead) / span;
  const double toward_us = kNoseReach * span;
  return Facing{Degrees(std::atan2(sideways, toward_us)),
                Degrees(std::atan2(-down, std::hypot(sideways, toward_us))),
                Degrees(std::atan2(ears.y, ears.x))};
}

std::vector<PartDivergence> ComparePoses(const Body& first, const Body& second) {
  std::vector<PartDivergence> parts;
  for (const Part& part : kParts) {
    std::vector<double> distances;
    for (int joint = part.first_joint; joint < part.first_joint + 6; ++joint) {
      if (!first.pose[joint] || !second.pose[Opposite(joint)]) continue;
      const Point a = Relative(first, joint);
      const Point b = Relative(second, Opposite(joint));
      distances.push_back(std::min(1.0, std::hypot(a.x + b.x, a.y - b.y)));
    }
    if (!distances.empty()) parts.push_back({part.name, Mean(distances)});
  }
  const std::optional<Facing> a = FacingOf(first.pose);
  const std::optional<Facing> b = FacingOf(second.pose);
  if (a && b) {
    parts.push_back({"facing_direction", (RotationDeg(a->pitch_deg - b->pitch_deg) +
                                          RotationDeg(a->yaw_deg + b->yaw_deg) +
                                          RotationDeg(a->roll_deg + b->roll_deg)) /
                                             3});
  }
  return parts;
}

}  // namespace symbench::human_studies::semantic
