#include "generators/ornaments/symmetry_group.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "opencv2/core.hpp"

namespace symbench::generators {
namespace {

constexpr double kRounding = 1e-6;

Isometry Shift(double x, double y) { return {.shift = {x, y}}; }

Isometry Rotation(int order) {
  const Point d = Direction(2 * kPi / order);
  return {.linear = {d.x, -d.y, d.y, d.x}};
}

// The reflection in a line, then a shift by `glide` along it.
Isometry Mirror(double angle_deg, Point through = {}, double glide = 0) {
  const Point d = Direction(2 * Radians(angle_deg));
  const cv::Matx22d linear(d.x, d.y, d.y, -d.x);
  return {linear, through - linear * through + glide * Direction(Radians(angle_deg))};
}

Isometry Compose(const Isometry& second, const Isometry& first) {
  return {second.linear * first.linear, second(first.shift)};
}

bool Same(const Isometry& a, const Isometry& b) {
  return cv::norm(a.shift - b.shift) < kRounding && cv::norm(a.linear - b.linear) < kRounding;
}

}  // namespace

SymmetryGroup CyclicGroup(int order) { return {"C" + std::to_string(order), {Rotation(order)}}; }

SymmetryGroup DihedralGroup(int order) {
  return {"D" + std::to_string(order), {Rotation(order), Mirror(90)}};
}

std::vector<SymmetryGroup> FriezeGroups() {
  const Isometry x = Shift(1, 0);
  return {{"p1", {x}},
          {"p11g", {x, Mirror(0, {}, 0.5)}},
          {"p1m1", {x, Mirror(90)}},
          {"p2", {x, Rotation(2)}},
          {"p2mg", {x, Rotation(2), Mirror(90, {0.25, 0})}},
          {"p11m", {x, Mirror(0)}},
          {"p2mm", {x, Mirror(0), Mirror(90)}}};
}

std::vector<SymmetryGroup> WallpaperGroups() {
  const Isometry x = Shift(1, 0);
  const Isometry y = Shift(0, 1);
  const Isometry rhombic = Shift(0.5, 0.7);
  const Isometry hexagonal = Shift(0.5, std::numbers::sqrt3 / 2);
  return {{"p1", {x, y}},
          {"p2", {x, y, Rotation(2)}},
          {"pm", {x, y, Mirror(90)}},
          {"pg", {x, y, Mirror(90, {}, 0.5)}},
          {"cm", {x, rhombic, Mirror(90)}},
          {"pmm", {x, y, Mirror(0), Mirror(90)}},
          {"pmg", {x, y, Rotation(2), Mirror(90, {0.25, 0})}},
          {"pgg", {x, y, Rotation(2), Mirror(90, {0.25, 0}, 0.5)}},
          {"cmm", {x, rhombic, Mirror(0), Mirror(90)}},
          {"p4", {x, y, Rotation(4)}},
          {"p4m", {x, y, Rotation(4), Mirror(90)}},
          {"p4g", {x, y, Rotation(4), Mirror(45, {0.5, 0})}},
          {"p3", {x, hexagonal, Rotation(3)}},
          {"p3m1", {x, hexagonal, Rotation(3), Mirror(90)}},
          {"p31m", {x, hexagonal, Rotation(3), Mirror(0)}},
          {"p6", {x, hexagonal, Rotation(6)}},
          {"p6m", {x, hexagonal, Rotation(6), Mirror(90)}}};
}

std::vector<Isometry> Members(const SymmetryGroup& group, double reach) {
  // The way to a member by generators may pass up to a period beyond the reach.
  std::vector<Isometry> members = {Isometry{}};
  for (size_t next = 0; next < members.size(); ++next) {
    for (const Isometry& generator : group.generators) {
      for (const Isometry& step : {generator, generator.Inverse()}) {
        const Isometry product = Compose(members[next], step);
        const auto known = [&](const Isometry& member) { return Same(member, product); };
        if (cv::norm(product.shift) <= reach + 1 && std::ranges::none_of(members, known)) {
          members.push_back(product);
        }
      }
    }
  }
  std::erase_if(members, [&](const Isometry& member) { return cv::norm(member.shift) > reach; });
  return members;
}

std::vector<Segment> Mirrors(const std::vector<Isometry>& members, double reach) {
  std::vector<Segment> mirrors;
  for (const Isometry& member : members) {
    if (cv::determinant(member.linear) > 0) continue;
    const Point along = Direction(std::atan2(member.linear(1, 0), member.linear(0, 0)) / 2);
    if (std::abs(along.dot(member.shift)) > kRounding) continue;
    mirrors.push_back({member.shift / 2 - reach * along, member.shift / 2 + reach * along});
  }
  return mirrors;
}

std::vector<Centre> RotationCentres(const std::vector<Isometry>& members) {
  std::vector<Centre> centres;
  for (const Isometry& member : members) {
    const cv::Matx22d moved = cv::Matx22d::eye() - member.linear;
    if (cv::determinant(member.linear) < 0 || cv::norm(moved) < kRounding) continue;
    const Point fixed = moved.inv() * member.shift;
    const auto known = std::ranges::find_if(centres, [&](const Centre& centre) {
      return cv::norm(centre.position - fixed) < kRounding;
    });
    // A centre of order n is the fixed point of n - 1 rotations.
    if (known != centres.end()) {
      ++known->order;
    } else {
      centres.push_back({.position = fixed, .order = 2});
    }
  }
  return centres;
}

}  // namespace symbench::generators
