#include "generators/pasted_scenes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "generators/ornaments/material.h"
#include "opencv2/imgproc.hpp"

namespace symbench::generators {
namespace {

constexpr int kSidePx = 512;
// An exact mirror is worth as much as an axis that half of PIX2PER's participants drew.
constexpr double kVotes = 25;

cv::Scalar RandomPastedColour(Random& random) {
  if (random.Chance(0.3)) return cv::Scalar::all(random.Chance(0.5) ? 0 : 255);
  return {random.Uniform(0, 255), random.Uniform(0, 255), random.Uniform(0, 255)};
}

// Grey or coloured, with grains of 1 to 24 pixels.
cv::Mat3b NoiseMaterial(cv::Size size, Random& random) {
  const double grain_px = std::max(1.0, std::exp(random.Uniform(-1, 3.2)));
  const bool grey = random.Chance(0.5);
  cv::Mat3b noise(cvCeil(size.height / grain_px), cvCeil(size.width / grain_px));
  for (cv::Vec3b& pixel : noise) {
    for (uint8_t& value : pixel.val) value = random.Integer(0, 255);
    if (grey) pixel = cv::Vec3b::all(pixel[0]);
  }
  cv::resize(noise, noise, size, 0, 0, random.Chance(0.3) ? cv::INTER_NEAREST : cv::INTER_CUBIC);
  return noise;
}

cv::Mat3b Featureless(cv::Size size, Random& random) {
  const double choice = random.Uniform();
  if (choice < 0.4) return NoiseMaterial(size, random);
  if (choice < 0.7) return PaintedMaterial(size, random);
  if (choice < 0.9) return PlainGround(size, random);
  return cv::Mat(size, CV_8UC3, RandomPastedColour(random));
}

// A random part of some material, at exactly this size.
cv::Mat3b Stuff(cv::Size size, const MaterialSource& material, Random& random) {
  if (random.Chance(0.2)) return Featureless(size, random);
  const cv::Mat3b source = material({kSidePx, kSidePx}, random);
  const double scale = random.Uniform(0.6, 1) * std::min({1.0 * source.cols / size.width,
                                                          1.0 * source.rows / size.height, 2.0});
  const cv::Size part(std::max(1, cvFloor(size.width * scale)),
                      std::max(1, cvFloor(size.height * scale)));
  const cv::Point corner{random.Integer(0, source.cols - part.width),
                         random.Integer(0, source.rows - part.height)};
  cv::Mat3b stuff;
  cv::resize(source(cv::Rect(corner, part)), stuff, size, 0, 0, cv::INTER_AREA);
  return stuff;
}

// Material that is sheared and rotated, which spoils most mirror symmetries of its own.
cv::Mat3b Ground(cv::Size size, const MaterialSource& material, Random& random) {
  const Point x = 0.6 * Direction(random.Uniform(0, 2 * kPi));
  const Point y = Point(-x.y, x.x) + random.Uniform(0.5, 0.8) * x;
  const Point origin = Point(kSidePx, kSidePx) / 2 - x * size.width / 2 - y * size.height / 2;
  cv::Mat3b ground;
  cv::warpAffine(Stuff({kSidePx, kSidePx}, material, random), ground,
                 cv::Matx23d(x.x, y.x, origin.x, x.y, y.y, origin.y), size,
                 cv::INTER_LINEAR | cv::WARP_INVERSE_MAP, cv::BORDER_WRAP);
  return ground;
}

// A patch whose middle column is its axis: one side is lit otherwise, and partly other material.
cv::Mat3b MirroredPatch(cv::Size half, const MaterialSource& material, Random& random) {
  const cv::Mat3b left = Stuff(half, material, random);
  cv::Mat3b right, patch;
  cv::flip(left, right, 1);
  const double foreign = std::max(0.0, random.Uniform(-0.3, 0.4));
  cv::addWeighted(right, 1 - foreign, Stuff(half, material, random), foreign, 0, right);
  cv::hconcat(left, right, patch);
  const double slope = random.Normal(0, 0.15) / half.width;
  for (int x = 0; x < patch.cols; ++x) patch.col(x) *= 1 + slope * (x - half.width);
  return patch;
}

// An outline between an ellipse and a rectangle, with waves that are the same on both sides.
cv::Mat1f MirroredOpacity(cv::Size size, Random& random) {
  const double squareness = random.Uniform(1.6, 6);
  const std::array waves = {random.Uniform(0, 0.25), random.Uniform(2, 9), random.Uniform(0, 7)};
  cv::Mat1f opacity(size);
  for (int y = 0; y < size.height; ++y) {
    const double v = (2.0 * y + 1) / size.height - 1;
    const double reach_px = size.width / 2.0 *
                            std::pow(1 - std::pow(std::abs(v), squareness), 1 / squareness) *
                            (1 - waves[0] * (1 + std::sin(waves[1] * v + waves[2])));
    for (int x = 0; x < size.width; ++x) {
      opacity(y, x) = std::clamp(reach_px - std::abs(x - (size.width - 1) / 2.0), 0.0, 1.0);
    }
  }
  return opacity;
}

double AnyAxisAngle(Random& random) {
  return random.Chance(0.3) ? kPi / 2 * (random.Chance(0.7) ? 1 : 0) : random.Uniform(0, kPi);
}

// Lays the patch's middle at `centre`, a little sheared as in a view from the side.
void Paste(const cv::Mat3b& patch, const cv::Mat1f& opacity, Point centre, Random& random,
           OrnamentScene& scene) {
  const Point along = Direction(AnyAxisAngle(random));
  const Point across = Point(along.y, -along.x) + random.Normal(0, 0.04) * along;
  const Point origin = centre - (patch.cols - 1) / 2.0 * across - (patch.rows - 1) / 2.0 * along;
  const cv::Matx23d place(across.x, along.x, origin.x, across.y, along.y, origin.y);
  cv::Mat placed, weight;
  cv::warpAffine(patch, placed, place, scene.truth.size, cv::INTER_LINEAR, cv::BORDER_REPLICATE);
  cv::warpAffine(opacity, weight, place, scene.truth.size);
  cv::blendLinear(placed, scene.image, weight, cv::Mat(1 - weight), scene.image);
  const Point half = patch.rows / 2.0 * along;
  if (const auto axis = Clip({centre - half, centre + half}, Frame(scene.truth.size))) {
    scene.truth.axes.push_back({*axis, kVotes, std::min<double>(patch.cols, kSidePx)});
  }
}

struct CutOutPlace {
  Point centre{};
  double radius_px = 0;
};

// One large place, or two or three side by side.
std::vector<CutOutPlace> Places(cv::Size size, Random& random) {
  const int count = random.Chance(0.5) ? 1 : random.Integer(2, 3);
  const bool wide = size.width >= size.height;
  const cv::Size cell(size.width / (wide ? count : 1), size.height / (wide ? 1 : count));
  std::vector<CutOutPlace> places(count);
  for (int i = 0; i < count; ++i) {
    const double r = std::min(cell.width, cell.height) * random.Uniform(0.2, 0.5);
    const Point inside{random.Uniform(r, cell.width - r), random.Uniform(r, cell.height - r)};
    places[i] = {inside + i * (wide ? Point(cell.width, 0) : Point(0, cell.height)), r};
  }
  return places;
}

void PasteCutOut(const CutOutPlace& place, const MaterialSource& material, Random& random,
                 OrnamentScene& scene) {
  const double aspect = std::exp(random.Normal(-0.1, 0.4));
  const cv::Size half(cvCeil(place.radius_px * std::min(aspect, 1.1)),
                      2 * cvCeil(place.radius_px * std::min(1 / aspect, 1.1)));
  const cv::Mat3b patch = MirroredPatch(half, material, random);
  const cv::Mat1f opacity = MirroredOpacity(patch.size(), random);
  Paste(patch, opacity, place.centre, random, scene);
}

// A regular polygon or star; or, stretched, a rectangle, rhombus, ellipse or isosceles triangle.
void DrawShape(const CutOutPlace& place, Random& random, OrnamentScene& scene) {
  const bool stretched = random.Chance(0.45);
  const int order = stretched ? std::array{3, 4, 4, 64}[random.Integer(0, 3)]
                              : std::array{3, 4, 4, 5, 6}[random.Integer(0, 4)];
  const double stretch = stretched ? random.Uniform(0.35, 0.7) : 1;
  const double waist = !stretched && random.Chance(0.3) ? random.Uniform(0.4, 0.7) : 1;
  const double phase = random.Chance(0.6) ? kPi / order : 0;
  const Point along = Direction(AnyAxisAngle(random));
  // The outline in a direction counted in half sectors, from a corner.
  const auto rim = [&](int step) {
    const Point unit = Direction(phase + kPi * step / order);
    const double reach = place.radius_px * (step % 2 == 0 ? 1 : waist * std::cos(kPi / order));
    return place.centre + reach * (unit.x * along + stretch * unit.y * Point(along.y, -along.x));
  };
  constexpr int kFractionBits = 4;
  std::vector<cv::Point> corners(2 * order);
  for (int step = 0; step < 2 * order; ++step) corners[step] = rim(step) * (1 << kFractionBits);
  cv::Scalar colour = RandomPastedColour(random);
  const cv::Scalar ground = scene.image(cv::Point(place.centre));
  while (cv::norm(colour - ground) < 100) colour = RandomPastedColour(random);
  if (random.Chance(0.75)) {
    cv::fillPoly(scene.image, corners, colour, cv::LINE_AA, kFractionBits);
  } else {
    cv::polylines(scene.image, corners, true, colour, random.Integer(2, 9), cv::LINE_AA,
                  kFractionBits);
  }
  for (int step = 0; step < order; ++step) {
    const bool principal = std::abs(std::sin(2 * (phase + kPi * step / order))) < 1e-9;
    if (stretched && !principal) continue;
    const Segment axis = {rim(step), rim(step + order)};
    const Point normal = Point(axis.b.y - axis.a.y, axis.a.x - axis.b.x) / Length(axis);
    double reach_px = 0;
    for (int i = 0; i < 2 * order; ++i) reach_px = std::max(reach_px, normal.dot(rim(i) - axis.a));
    scene.truth.axes.push_back({axis, kVotes, 2 * reach_px});
  }
  if (stretched && order == 3) return;
  scene.truth.centres.push_back({place.centre, place.radius_px, stretched ? 2 : order});
}

}  // namespace

OrnamentScene MakePastedScene(PastedKind kind, const MaterialSource& material, Random random) {
  const int shorter = std::min(kSidePx, random.Integer(320, 580));
  const cv::Size size =
      random.Chance(0.7) ? cv::Size(kSidePx, shorter) : cv::Size(shorter, kSidePx);
  OrnamentScene scene = {.truth = {.size = size}};
  switch (kind) {
    case PastedKind::kCutOuts:
      scene.image = Ground(size, material, random);
      for (const CutOutPlace& place : Places(size, random))
        PasteCutOut(place, material, random, scene);
      break;
    case PastedKind::kWhole: {
      scene.image = PlainGround(size, random);
      const cv::Mat3b patch = MirroredPatch({400, 800}, material, random);
      const Point centre{size.width * random.Uniform(0.35, 0.65),
                         size.height * random.Uniform(0.35, 0.65)};
      Paste(patch, cv::Mat1f(patch.size(), 1), centre, random, scene);
      break;
    }
    case PastedKind::kShapes:
      scene.image = random.Chance(0.5)
                        ? PlainGround(size, random)
                        : cv::Mat3b(cv::Mat(size, CV_8UC3, RandomPastedColour(random)));
      for (const CutOutPlace& place : Places(size, random)) DrawShape(place, random, scene);
      break;
    case PastedKind::kNothing:
      scene.image = Featureless(size, random);
      break;
  }
  if (random.Chance(0.6)) Photograph(scene.image, random);
  return scene;
}

}  // namespace symbench::generators
