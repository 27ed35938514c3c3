#include "human_studies/participants.h"

#include <cmath>

#include "core/band.h"
#include "core/statistics.h"
#include "metrics/wf1.h"

namespace symbench::human_studies {
namespace {

TrueAxis RegionAt(Point centre, double angle_rad, double length_px, double width_px) {
  const Point half = Direction(angle_rad) * (length_px / 2);
  return {{centre - half, centre + half}, 1, width_px};
}

TrueAxis Redrawn(const TrueAxis& region, const SimulationOptions& options, Random& random) {
  const double jitter_px = options.place_deviation * (Length(region.segment) + region.width_px) / 2;
  const Point jitter{random.Normal(0, jitter_px), random.Normal(0, jitter_px)};
  const double rotation_rad = Radians(random.Normal(0, options.angle_deviation_deg));
  const double longer = std::exp(random.Normal(0, options.size_deviation));
  const double wider = std::exp(random.Normal(0, options.size_deviation));
  return RegionAt(Midpoint(region.segment) + jitter, Orientation(region.segment) + rotation_rad,
                  longer * Length(region.segment), wider * region.width_px);
}

TrueAxis Outlier(cv::Size size, Random& random) {
  const Point centre{random.Uniform(0, size.width - 1), random.Uniform(0, size.height - 1)};
  const double angle_rad = random.Uniform(0, kPi);
  const double length_px = random.Uniform(0.1, 0.6) * size.height;
  return RegionAt(centre, angle_rad, length_px, random.Uniform(0.1, 0.6) * size.width);
}

// One of the two whole numbers around `mean`, with that mean.
int Times(double mean, Random& random) { return static_cast<int>(mean + random.Uniform()); }

}  // namespace

double ScoreBoxes(const std::vector<TrueAxis>& boxes, const Truth& truth) {
  if (truth.axes.empty()) return kUndefined;
  std::vector<Axis> axes;
  axes.reserve(boxes.size());
  for (const TrueAxis& box : boxes) axes.push_back({box.segment});
  return metrics::SumWf1(DrawAxisMap(axes, truth.size), metrics::TruthWeights(truth, {})).F1();
}

double ScoreAgainstOthers(std::span<const datasets::Drawing> drawings, int who, cv::Size size,
                          const datasets::ConsensusOptions& options) {
  std::vector<datasets::Drawing> others(drawings.begin(), drawings.end());
  others.erase(others.begin() + who);
  return ScoreBoxes(drawings[who].boxes,
                    datasets::TruthOf(datasets::FindConsensus(others, size, options), size));
}

std::vector<datasets::Drawing> SimulateParticipants(const std::vector<TrueAxis>& regions,
                                                    cv::Size size, const SimulationOptions& options,
                                                    Random& random) {
  std::vector<datasets::Drawing> drawings;
  for (int rater = 0; rater < options.participants; ++rater) {
    datasets::Drawing& drawing = drawings.emplace_back(datasets::Drawing{.rater = rater});
    double expected = 0;
    for (const TrueAxis& region : regions) {
      expected += region.votes / kPix2perParticipants;
      for (int i = Times(region.votes / kPix2perParticipants, random); i > 0; --i) {
        drawing.boxes.push_back(Redrawn(region, options, random));
      }
    }
    const double outliers = expected * options.outlier_share / (1 - options.outlier_share);
    for (int i = Times(outliers, random); i > 0; --i)
      drawing.boxes.push_back(Outlier(size, random));
  }
  return drawings;
}

}  // namespace symbench::human_studies
