#include "detectors/mirror_match/samples.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/band.h"

namespace symbench::detectors::mirror_match {
namespace {

constexpr int kWindowWidth = 512;
constexpr int kWindowHeight = 320;
constexpr float kCueLevels = 127;
constexpr double kCentreDeviationPx = 9;

using Targets = cv::Mat_<cv::Vec<float, kTargetChannels>>;

double Share(double value) { return std::clamp(value, 0.0, 1.0); }

// Each cell counts by the share of it that WF1's band covers.
void AddAxis(const TrueAxis& axis, const Window& window, int angles, Targets& targets) {
  const double length_px = Length(axis.segment);
  const double worth =
      Share(2 - AngleBetween(axis.segment, {{}, window.along}) / (kPi / 2 / angles));
  if (!(length_px > 0) || worth == 0) return;
  const double weight = VoteWeight(axis.votes);
  const Point along = (axis.segment.b - axis.segment.a) / length_px;
  const Point middle = Midpoint(axis.segment);
  const double step_px = cv::norm(window.across);
  const cv::Size2d cell_px(kCellAcross * step_px, kCellAlong * cv::norm(window.along));
  const cv::Matx23d placement = window.Placement(targets.size());
  for (int row = 0; row < targets.rows; ++row) {
    for (int column = 0; column < targets.cols; ++column) {
      const Point offset = Apply(placement, column, row) - middle;
      const double across =
          Share((kAxisWidthPx / 2.0 + 0.5 - std::abs(offset.cross(along))) / cell_px.width + 0.5);
      if (across == 0) continue;
      const auto cover = static_cast<float>(
          worth * across *
          Share((length_px / 2 + 4 - std::abs(offset.dot(along))) / cell_px.height + 0.5));
      auto& target = targets(row, column);
      target[kAxisTarget] = std::max(target[kAxisTarget], cover);
      target[kAxisWeight] += cover * weight;
      if (axis.width_px <= 0 || cover * weight <= target[kWidthWeight]) continue;
      target[kWidthTarget] = std::log(axis.width_px / step_px / kUnitWidth);
      target[kWidthWeight] = cover * weight;
    }
  }
}

void AddCentres(const std::vector<Centre>& centres, const Window& window, Targets& targets) {
  const cv::Matx23d placement = window.Placement(targets.size());
  for (int row = 0; row < targets.rows; ++row) {
    for (int column = 0; column < targets.cols; ++column) {
      const Point point = Apply(placement, column, row);
      double nearest = 100;
      for (const Centre& centre : centres) {
        const Point offset = (centre.position - point) / kCentreDeviationPx;
        nearest = std::min(nearest, offset.dot(offset));
      }
      targets(row, column)[kCentreTarget] = nearest < 16 ? std::exp(-nearest / 2) : 0;
      targets(row, column)[kCentreWeight] = 1;
    }
  }
}

// The angle of one of the axes, the more likely the more votes it has, or any angle without axes.
double LabelledAngle(const std::vector<TrueAxis>& axes, Random& random) {
  double angle_rad = random.Uniform(0, kPi), votes = 0;
  for (const TrueAxis& axis : axes) {
    votes += axis.votes;
    if (random.Chance(axis.votes / votes)) angle_rad = Orientation(axis.segment);
  }
  return angle_rad;
}

// The first window is the one most likely to hold axes. The second is horizontal or vertical, at an
// oblique axis, or at any angle.
std::array<double, 2> DrawAngles(const TrainingSample& sample, Random& random) {
  const bool stands = sample.origin == Origin::kAsLabelled || sample.origin == Origin::kCropped;
  const double first = stands ? kPi / 2 : LabelledAngle(sample.truth.axes, random);
  const double choice = random.Uniform();
  if (choice < (stands ? 0.5 : 0.35)) return {first, stands || random.Chance(0.3) ? 0 : kPi / 2};
  std::vector<TrueAxis> oblique = sample.truth.axes;
  std::erase_if(oblique, [&](const TrueAxis& axis) {
    return choice > (stands ? 0.75 : 0.55) ||
           AxisDirectionOf(axis.segment.b - axis.segment.a) != AxisDirection::kOblique ||
           Orientation(axis.segment) == first;
  });
  return {first, LabelledAngle(oblique, random)};
}

// A window that detection might use for axes at this angle, randomly scaled, mirrored and shifted.
Window DrawWindow(cv::Size image, double angle_rad, double scale, const Recipe& recipe,
                  Random& random) {
  const double tolerance_rad = kPi / 2 / recipe.angles;
  const double from_straight_rad = std::remainder(angle_rad, kPi / 2);
  const bool straight = std::abs(from_straight_rad) < tolerance_rad;
  angle_rad += straight ? random.Uniform(-0.04, 0.04) - from_straight_rad
                        : random.Uniform(-tolerance_rad, tolerance_rad);
  Window window = WindowAt(image, angle_rad, scale * (straight ? 1 : recipe.oblique_step));
  window.units = {kWindowWidth, kWindowHeight};
  const bool vertical = AxisDirectionOf(window.along) == AxisDirection::kVertical;
  const auto vary = [&](Point& unit, int units, double stretch, double reversal) {
    unit *= std::exp(random.Uniform(-stretch, stretch));
    if (random.Chance(reversal)) unit = -unit;
    const double extent =
        (std::abs(unit.x) * image.width + std::abs(unit.y) * image.height) / unit.dot(unit);
    // An image smaller than the window stays near its middle, as it is in detection.
    window.centre +=
        unit * random.Uniform(-0.5, 0.5) * (std::max(extent - units, (units - extent) / 2) + 24);
  };
  vary(window.across, kWindowWidth, 0.1, 0.5);
  vary(window.along, kWindowHeight, 0.15, vertical ? 0 : 0.5);
  return window;
}

}  // namespace

TrainingSample MakeTrainingSample(Origin origin, const Features& features, const Truth& truth) {
  TrainingSample sample = {.origin = origin, .truth = {features.size, truth.axes, truth.centres}};
  features.cues.convertTo(sample.cues, CV_8S, kCueLevels);
  if (!features.tokens.empty()) features.tokens.convertTo(sample.tokens, CV_16F);
  const auto moved = [&](Point point) { return Rescale(point, truth.size, features.size); };
  for (TrueAxis& axis : sample.truth.axes) {
    axis.segment = {moved(axis.segment.a), moved(axis.segment.b)};
    axis.width_px *= 1.0 * kWorkingSidePx / std::max(truth.size.width, truth.size.height);
  }
  for (Centre& centre : sample.truth.centres) centre.position = moved(centre.position);
  return sample;
}

Features FeaturesOf(const TrainingSample& sample, const std::array<float, 3>& signs) {
  Features features = {.size = sample.truth.size};
  sample.cues.convertTo(features.cues, CV_32F, 1 / kCueLevels);
  if (!sample.tokens.empty()) sample.tokens.convertTo(features.tokens, CV_32F);
  const std::array<float, kCueChannels> factors = Recolouring(signs);
  auto* const cues = features.cues.ptr<float>();
  for (size_t cell = 0; cell < features.cues.total(); ++cell) {
    for (size_t i = 0; i < kCueChannels; ++i) cues[cell * kCueChannels + i] *= factors[i];
  }
  return features;
}

cv::Mat TargetsOf(const TrainingSample& sample, const Window& window, const Recipe& recipe) {
  Targets targets = Targets::zeros(window.cells());
  for (const TrueAxis& axis : sample.truth.axes) AddAxis(axis, window, recipe.angles, targets);
  if (sample.origin == Origin::kGenerated) AddCentres(sample.truth.centres, window, targets);
  return targets;
}

Example DrawExample(const TrainingSample& sample, const Recipe& recipe, Random& random) {
  std::array<float, 3> signs;
  for (float& sign : signs) sign = random.Chance(0.5) ? 1 : -1;
  Example example = {.features = FeaturesOf(sample, signs)};
  const double scale = std::exp(random.Uniform(-recipe.zoom, recipe.zoom));
  const std::array<double, 2> angles = DrawAngles(sample, random);
  for (size_t i = 0; i < angles.size(); ++i) {
    example.windows[i] = DrawWindow(sample.truth.size, angles[i], scale, recipe, random);
    example.targets[i] = TargetsOf(sample, example.windows[i], recipe);
  }
  return example;
}

}  // namespace symbench::detectors::mirror_match
