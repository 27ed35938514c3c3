#include "generators/ornaments/material.h"

#include <cmath>
#include <vector>

#include "core/geometry.h"
#include "opencv2/imgproc.hpp"

namespace symbench::generators {
namespace {

cv::Scalar RandomPaintColour(double grey, Random& random) {
  return {grey + random.Uniform(-50, 50), grey + random.Uniform(-30, 30),
          grey + random.Uniform(-50, 50)};
}

// A closed curve whose radius has three random harmonics, so that it has no symmetry of its own.
std::vector<cv::Point> Leaf(Point middle, double radius_px, Random& random) {
  constexpr int kCorners = 24;
  const cv::Vec3d phases{random.Uniform(0, 2 * kPi), random.Uniform(0, 2 * kPi),
                         random.Uniform(0, 2 * kPi)};
  std::vector<cv::Point> outline;
  outline.reserve(kCorners);
  for (int i = 0; i < kCorners; ++i) {
    const double t = 2 * kPi * i / kCorners;
    const double swell = 0.4 * std::cos(2 * t + phases[0]) + 0.25 * std::cos(3 * t + phases[1]) +
                         0.15 * std::cos(5 * t + phases[2]);
    outline.emplace_back(middle + radius_px * (1 + swell) * Direction(t));
  }
  return outline;
}

// Smooth noise of this deviation, with about four bumps along each side.
cv::Mat3f Clouds(cv::Size size, double deviation, Random& random) {
  cv::Mat3f coarse(4, 4);
  for (cv::Vec3f& value : coarse) {
    const double light = random.Normal(0, deviation);
    for (float& channel : value.val) channel = light + random.Normal(0, deviation / 3);
  }
  cv::Mat3f clouds;
  cv::resize(coarse, clouds, size, 0, 0, cv::INTER_CUBIC);
  return clouds;
}

}  // namespace

cv::Mat3b PaintedMaterial(cv::Size size, Random& random) {
  std::vector<cv::Scalar> palette(random.Integer(3, 6));
  for (size_t i = 0; i < palette.size(); ++i) {
    palette[i] = RandomPaintColour(50 + 155.0 * i / (palette.size() - 1), random);
  }
  random.Shuffle(palette);
  cv::Mat3b material(size);
  material.setTo(palette[0]);
  const double typical_px = random.Uniform(10, 24);
  const int leaves = static_cast<int>(size.area() / (3 * typical_px * typical_px));
  for (int i = 0; i < leaves; ++i) {
    const Point middle{random.Uniform(0, size.width), random.Uniform(0, size.height)};
    const double radius_px = typical_px * std::exp(random.Normal(0, 0.35));
    std::vector<cv::Point> leaf = Leaf(middle, radius_px, random);
    const cv::Scalar& colour = palette[random.Integer(0, static_cast<int>(palette.size()) - 1)];
    if (random.Chance(0.8)) {
      cv::fillPoly(material, leaf, colour);
    } else {
      leaf.resize(leaf.size() / 2);
      cv::polylines(material, leaf, /*isClosed=*/false, colour, 3);
    }
  }
  cv::GaussianBlur(material, material, {3, 3}, 0);
  return material;
}

cv::Mat3b PlainGround(cv::Size size, Random& random) {
  const cv::Scalar colour = RandomPaintColour(random.Uniform(50, 205), random);
  return cv::Mat3f(Clouds(size, 10, random) + colour);
}

void Photograph(cv::Mat3b& image, Random& random) {
  cv::Mat3f light = image;
  cv::GaussianBlur(light, light, {5, 5}, random.Uniform(0.4, 1));
  light += Clouds(image.size(), random.Uniform(0, 10), random);
  cv::Mat3f noise(image.size());
  const double deviation = random.Uniform(1, 5);
  cv::RNG(random.Bits())
      .fill(noise, cv::RNG::NORMAL, cv::Scalar::all(0), cv::Scalar::all(deviation));
  cv::add(light, noise, image, cv::noArray(), CV_8U);
}

}  // namespace symbench::generators
