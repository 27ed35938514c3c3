#include "generators/ornaments/scenes.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "generators/ornaments/material.h"
#include "generators/ornaments/ornament.h"
#include "opencv2/imgproc.hpp"

namespace symbench::generators {
namespace {

constexpr int kLongSidePx = 512;
constexpr int kMinShortSidePx = 384;
constexpr double kMinSupportPx = 16;

template <typename T>
T AnyOf(const std::vector<T>& choices, Random& random) {
  return choices[random.Integer(0, static_cast<int>(choices.size()) - 1)];
}

// People photograph most ornaments nearly vertical.
double AnyTiltDeg(Random& random) {
  if (random.Chance(0.3)) return random.Uniform(0, 360);
  const double vertical_deg = 90 * random.Integer(0, 3);
  return vertical_deg + random.Normal(0, 1);
}

// Somewhere in `area` with room for a disc of this radius.
Point AnyPlace(const cv::Rect2d& area, double radius_px, Random& random) {
  return {random.Uniform(area.x + radius_px, area.br().x - radius_px),
          random.Uniform(area.y + radius_px, area.br().y - radius_px)};
}

// A round rosette that takes from `min_share` to nearly all of the area's shorter side.
Ornament OrnamentRosette(OrnamentKind kind, const cv::Rect2d& area, double min_share,
                         Random& random) {
  const int order = random.Integer(2, 8);
  const double diameter_px = random.Uniform(min_share, 0.96) * std::min(area.width, area.height);
  return {.group = kind == OrnamentKind::kDihedral ? DihedralGroup(order) : CyclicGroup(order),
          .panel = {AnyPlace(area, diameter_px / 2, random), diameter_px, diameter_px,
                    AnyTiltDeg(random)},
          .outline = Ornament::Outline::kEllipse,
          .period_px = diameter_px};
}

std::vector<Ornament> SeveralRosettes(const cv::Rect2d& frame, Random& random) {
  std::vector<int> quarters = {0, 1, 2, 3};
  random.Shuffle(quarters);
  quarters.resize(random.Integer(2, 4));
  const cv::Size2d size = frame.size() / 2.0;
  std::vector<Ornament> rosettes;
  for (const int quarter : quarters) {
    const int row = quarter / 2;
    const cv::Rect2d area({quarter % 2 * size.width, row * size.height}, size);
    const auto kind = random.Chance(0.7) ? OrnamentKind::kDihedral : OrnamentKind::kCyclic;
    rosettes.push_back(OrnamentRosette(kind, area, 0.7, random));
  }
  return rosettes;
}

// A nearly vertical panel along the frame's longer side, `periods` long.
Ornament RepeatingOrnament(SymmetryGroup group, const cv::Rect2d& frame, double breadth_share,
                           double periods, Random& random) {
  const double length_px = random.Uniform(0.8, 0.94) * std::max(frame.width, frame.height);
  const double breadth_px = breadth_share * std::min(frame.width, frame.height);
  const double period_px = length_px / periods;
  return {.group = std::move(group),
          .panel = {frame.br() / 2, length_px, breadth_px,
                    (frame.width >= frame.height ? 0 : 90) + random.Uniform(-2, 2)},
          .period_px = period_px,
          .origin_px = {random.Uniform(-0.5, 0.5) * period_px, 0}};
}

// Two long thin panels, each with a mirror along its length, laid as a cross. The upper one keeps
// its mirror whole and the lower one in its two arms, but no rotation carries either onto itself.
std::vector<Ornament> Crossing(const cv::Rect2d& frame, Random& random) {
  const double length_px = random.Uniform(0.6, 0.72) * std::min(frame.width, frame.height);
  const double breadth_px = random.Uniform(0.28, 0.4) * length_px;
  const Point crossing = AnyPlace(frame, std::hypot(0.66 * length_px, breadth_px / 2), random);
  const double tilt_deg = AnyTiltDeg(random);
  std::vector<Ornament> panels;
  for (const double angle_deg : {tilt_deg, tilt_deg + 90}) {
    // With equal arms, the outline alone would have a centre.
    const double shift_px = random.Uniform(0.08, 0.16) * length_px;
    const Point middle = crossing + shift_px * Direction(Radians(angle_deg + 90));
    panels.push_back({.group = DihedralGroup(1),
                      .panel = {middle, breadth_px, length_px, angle_deg},
                      .period_px = length_px});
  }
  return panels;
}

std::vector<Ornament> Layout(OrnamentKind kind, const cv::Rect2d& frame, Random& random) {
  switch (kind) {
    case OrnamentKind::kDihedral:
    case OrnamentKind::kCyclic:
      return {OrnamentRosette(kind, frame, 0.45, random)};
    case OrnamentKind::kSeveral:
      return SeveralRosettes(frame, random);
    case OrnamentKind::kFrieze: {
      const double breadth_share = random.Uniform(0.3, 0.5);
      const double periods = random.Uniform(2, 3.2);
      return {
          RepeatingOrnament(AnyOf(FriezeGroups(), random), frame, breadth_share, periods, random)};
    }
    case OrnamentKind::kWallpaper: {
      const double periods = random.Uniform(1.4, 2);
      return {RepeatingOrnament(AnyOf(WallpaperGroups(), random), frame, 0.9, periods, random)};
    }
    case OrnamentKind::kCrossing:
      return Crossing(frame, random);
    case OrnamentKind::kNone:
      break;
  }
  return {};
}

}  // namespace

OrnamentScene MakeOrnamentScene(OrnamentKind kind, const MaterialSource& material, Random random) {
  cv::Size size(kLongSidePx, random.Integer(kMinShortSidePx, kLongSidePx));
  if (random.Chance(0.5)) std::swap(size.width, size.height);
  OrnamentScene scene{.truth = {.size = size}};
  if (kind == OrnamentKind::kNone || random.Chance(0.5)) {
    cv::resize(material(size, random), scene.image, size, 0, 0, cv::INTER_AREA);
  } else {
    scene.image = PlainGround(size, random);
  }
  for (const Ornament& ornament : Layout(kind, Frame(size), random)) {
    Paint(ornament, material(size, random), kMinSupportPx, random, scene.image, scene.truth);
  }
  Photograph(scene.image, random);
  return scene;
}

}  // namespace symbench::generators
