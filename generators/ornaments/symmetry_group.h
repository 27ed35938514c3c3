// The symmetry groups of plane ornaments: rosettes, the 7 friezes and the 17 wallpapers.

#pragma once

#include <string>
#include <vector>

#include "core/geometry.h"
#include "opencv2/core/matx.hpp"

namespace symbench::generators {

// The motion p -> linear p + shift, which keeps distances.
struct Isometry {
  cv::Matx22d linear = cv::Matx22d::eye();
  Point shift{};

  Point operator()(Point p) const { return linear * p + shift; }
  Isometry Inverse() const { return {linear.t(), -(linear.t() * shift)}; }
};

// Lengths are in periods: every frieze and wallpaper repeats after 1 along x.
struct SymmetryGroup {
  std::string name{};
  std::vector<Isometry> generators{};
};

// Rotations about the origin: "C<order>", without mirrors, and "D<order>", with `order` of them.
SymmetryGroup CyclicGroup(int order);
SymmetryGroup DihedralGroup(int order);

// By their crystallographic names. Friezes run along the x axis.
std::vector<SymmetryGroup> FriezeGroups();
std::vector<SymmetryGroup> WallpaperGroups();

// Every member that moves the origin by no more than `reach`, the identity first.
std::vector<Isometry> Members(const SymmetryGroup& group, double reach);

// The mirror lines of those members that are reflections, as segments of length 2 `reach` about
// the point nearest the origin. Glide reflections have none.
std::vector<Segment> Mirrors(const std::vector<Isometry>& members, double reach);

// The fixed points of those that are rotations, each once, with its order.
std::vector<Centre> RotationCentres(const std::vector<Isometry>& members);

}  // namespace symbench::generators
