#include "learning/examples.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "learning/preprocessing.h"
#include "learning/targets.h"
#include "opencv2/imgproc.hpp"

namespace symbench::learning {
namespace {

// Sampling a copy this much larger leaves an example about as sharp as the input at inference.
constexpr double kOversampling = 1.5;

// Takes offsets from the middle of the fitted image to the window's pixels.
cv::Matx23d DrawPlacement(const Recipe& recipe, int window_px, Random& random) {
  const Augmentation& augmentation = recipe.augmentation;
  const auto within = [&](double reach) { return random.Uniform(-reach, reach); };
  const auto scale = [&](double flip) {
    const double size = 1 + within(augmentation.zoom);
    return random.Chance(flip) ? -size : size;
  };
  const double across = scale(augmentation.mirror);
  const double down = scale(augmentation.vertical_flip);
  double angle = random.Chance(0.5) ? Radians(within(augmentation.tilt_deg)) : 0;
  if (random.Chance(augmentation.quarter_turn)) angle += random.Chance(0.5) ? kPi / 2 : -kPi / 2;
  const Point rotation = Direction(angle);
  const double reach = augmentation.shift * recipe.side_px + (recipe.side_px - window_px) / 2.0;
  const double x = (window_px - 1) / 2.0 + within(reach);
  const double y = (window_px - 1) / 2.0 + within(reach);
  return {across * rotation.x, -down * rotation.y, x, across * rotation.y, down * rotation.x, y};
}

// Takes the pixels of an image of `size` to offsets from its middle once it has size `fitted`.
cv::Matx33d Centred(cv::Size size, cv::Size fitted) {
  const double x = static_cast<double>(fitted.width) / size.width;
  const double y = static_cast<double>(fitted.height) / size.height;
  return {x, 0, -x * (size.width - 1) / 2, 0, y, -y * (size.height - 1) / 2, 0, 0, 1};
}

// Brightness, contrast, saturation and hue, as one affine map of RGB from 0 to 255.
cv::Matx34d DrawJitter(double jitter, Random& random) {
  const double brightness = 1 + random.Uniform(-jitter, jitter);
  const double contrast = 1 + random.Uniform(-jitter, jitter);
  const double saturation = 1 + random.Uniform(-jitter, jitter);
  const Point hue = Direction(2 * kPi * random.Uniform(-jitter, jitter));
  const cv::Matx33d grey = cv::Matx33d::all(1.0 / 3);
  const cv::Matx33d about_grey = cv::Matx33d(0, -1, 1, 1, 0, -1, -1, 1, 0) * (1 / std::sqrt(3.0));
  const cv::Matx33d colour = (cv::Matx33d::eye() - grey) * hue.x + about_grey * hue.y;
  cv::Matx34d map = (grey + colour * saturation) * (brightness * contrast) * cv::Matx34d::eye();
  for (int row = 0; row < 3; ++row) map(row, 3) = 128 * brightness * (1 - contrast);
  return map;
}

cv::Matx44d DrawRecolouring(Random& random) {
  std::vector<int> order = {0, 1, 2};
  random.Shuffle(order);
  const bool inverted = random.Chance(0.2);
  cv::Matx44d map = cv::Matx44d::diag({0, 0, 0, 1});
  for (int row = 0; row < 3; ++row) {
    map(row, order[row]) = inverted ? -1 : 1;
    map(row, 3) = inverted ? 255 : 0;
  }
  return map;
}

}  // namespace

Source MakeSource(const Recipe& recipe, const cv::Mat& pixels, const Truth& truth) {
  const cv::Size fitted = FittedSize(recipe, truth.size);
  const cv::Size size(std::min(cvRound(kOversampling * fitted.width), truth.size.width),
                      std::min(cvRound(kOversampling * fitted.height), truth.size.height));
  return {ResizeToRgb(pixels, size), Resize(DrawTargets(recipe, truth), size), truth};
}

Example DrawExample(const Recipe& recipe, const Source& source, Random& random) {
  const int side = recipe.window_px == 0 ? recipe.side_px : recipe.window_px;
  const cv::Size window(side, side);
  const cv::Size fitted = FittedSize(recipe, source.truth.size);
  const cv::Matx23d placement = DrawPlacement(recipe, side, random);
  const cv::Matx23d to_window = placement * Centred(source.rgb.size(), fitted);

  cv::Mat rgb;
  cv::warpAffine(source.rgb, rgb, to_window, window, cv::INTER_LINEAR, BorderType(recipe.fill),
                 BorderColour(recipe.fill));
  cv::Matx34d colours = DrawJitter(recipe.augmentation.jitter, random);
  if (random.Chance(recipe.augmentation.recolour)) colours = colours * DrawRecolouring(random);
  cv::transform(rgb, rgb, colours);

  cv::Mat targets;
  cv::warpAffine(source.targets, targets, to_window, window);
  if (recipe.target == Target::kBlurred || recipe.target == Target::kClipped) {
    targets /= cv::norm(targets, cv::NORM_INF) + 1e-5;
  }
  Example example = {.input = Normalise(rgb)};
  cv::extractChannel(targets, example.target, 0);
  cv::extractChannel(targets, example.weight, 1);
  if (recipe.class_loss != 0) {
    example.classes = DrawClasses(recipe.architecture.symmetry, source.truth,
                                  placement * Centred(source.truth.size, fitted), window);
  }
  return example;
}

}  // namespace symbench::learning
