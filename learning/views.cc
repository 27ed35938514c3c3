#include "learning/views.h"

#include <algorithm>
#include <cmath>

#include "generators/reframing.h"

namespace symbench::learning {
namespace {

// Half are discs, some of them in the whole frame. The others keep their size or are cropped so far
// that no corner is bare.
generators::Reframing RandomRotation(cv::Size size, Random& random) {
  generators::Reframing rotation = generators::RotatedDisc(size, Radians(random.Uniform(10, 80)));
  if (random.Chance(0.5)) rotation.angle_rad = -rotation.angle_rad;
  rotation.mirrored = random.Chance(0.5);
  // Black or white in about half of the views, and otherwise any grey.
  rotation.fill = cv::Scalar::all(std::clamp(random.Uniform(-200, 350), 0.0, 255.0));
  const double choice = random.Uniform();
  if (choice < 0.15) rotation.size = size;
  if (choice < 0.5) return rotation;
  rotation.outline = generators::Outline::kRectangle;
  const double spread =
      std::abs(std::sin(rotation.angle_rad)) + std::abs(std::cos(rotation.angle_rad));
  const int side = cvCeil(rotation.size.width / spread);
  rotation.size = choice < 0.75 ? size : cv::Size(side, side);
  return rotation;
}

generators::Reframing RandomCrop(cv::Size size, Random& random) {
  const cv::Size part{cvCeil(size.width * random.Uniform(0.6, 0.95)),
                      cvCeil(size.height * random.Uniform(0.6, 0.95))};
  const Point corner(cv::Point{random.Integer(0, size.width - part.width),
                               random.Integer(0, size.height - part.height)});
  return {.centre = corner + Point(part.width - 1, part.height - 1) / 2,
          .size = part,
          .mirrored = true};
}

}  // namespace

absl::StatusOr<datasets::Sample> RotatedView(const datasets::Sample& sample, Random& random) {
  return generators::Reframe(sample, RandomRotation(sample.image.size(), random));
}

absl::StatusOr<datasets::Sample> CroppedView(const datasets::Sample& sample, Random& random) {
  return generators::Reframe(sample, RandomCrop(sample.image.size(), random));
}

absl::StatusOr<datasets::Sample> ValidationDisc(const datasets::DatasetPtr& dataset, int index) {
  return generators::RotatedDiscs(dataset, kTrainingDataSeed)->Load(index);
}

}  // namespace symbench::learning
