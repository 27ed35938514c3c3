#include "runner/diagnosis.h"

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/centre_peaks.h"
#include "core/map_segments.h"
#include "core/parallel.h"
#include "core/random.h"
#include "core/statistics.h"
#include "core/status_macros.h"
#include "metrics/competition/match_rules.h"
#include "opencv2/imgproc.hpp"
#include "runner/predict.h"

namespace symbench::runner {
namespace {

// A textured ellipse on a plain ground. Its long axis is a mirror. In odd scenes the short one is
// too, which makes its middle a centre of order 2.
class Ellipses : public datasets::Dataset {
 public:
  Ellipses()
      : datasets::Dataset({.name = "check",
                           .items = datasets::NumberedItems("check", 16),
                           .labels_centres = true}) {}

  absl::StatusOr<datasets::Sample> Load(int index) const override {
    Random random(1, "check", index);
    const cv::Size size(320, 224);
    const Point radii(72, 44);
    // Never near the middle, nor near an angle that mirroring or swapping would keep.
    const Point middle(index % 4 < 2 ? random.Uniform(80, 110) : random.Uniform(210, 240),
                       random.Chance(0.5) ? random.Uniform(76, 88) : random.Uniform(136, 148));
    const int octant = index / 4;
    const Point along = Direction(Radians(45 * octant + random.Uniform(15, 30)));
    const Point across(-along.y, along.x);
    cv::Mat3b cells(9, 6);
    for (cv::Vec3b& cell : cells) {
      for (uint8_t& sample : cell.val) sample = random.Integer(0, 1) * 100 + random.Integer(0, 80);
    }
    cv::Mat3b image(size, cv::Vec3b::all(255));
    image.forEach([&](cv::Vec3b& pixel, const int* at) {
      const Point offset = Point(at[1], at[0]) - middle;
      const Point p(offset.dot(along) / radii.x, std::abs(offset.dot(across)) / radii.y);
      const double row = index % 2 == 1 ? 4.9 * std::abs(p.x) : 4.4 * (p.x + 1);
      if (p.dot(p) < 1) pixel = cells(static_cast<int>(row), static_cast<int>(3.9 * p.y));
    });
    cv::GaussianBlur(image, image, {}, 0.8);
    Truth truth{size, {{{middle - radii.x * along, middle + radii.x * along}}}};
    if (index % 2 == 1) {
      truth.axes.push_back({{middle - radii.y * across, middle + radii.y * across}});
      truth.centres.push_back({middle, radii.x, 2});
    }
    return datasets::Sample{io::Image(image), truth};
  }
};

// What is kept of a prediction.
struct Observation {
  Truth truth{};
  std::optional<Segment> axis{};  // The best.
  std::optional<Point> centre{};
  double map_mean = kUndefined;
  double map_peak = kUndefined;
  bool negative_score = false;
};

absl::StatusOr<Observation> Observe(const Method& method, const datasets::Dataset& dataset,
                                    int index) {
  ASSIGN_OR_RETURN(const datasets::Sample sample, dataset.Load(index));
  ASSIGN_OR_RETURN(const TimedPrediction timed,
                   Predict(method, dataset.info().items[index], sample, Cache()));
  const Prediction& prediction = timed.prediction;
  Observation observation{.truth = sample.truth};
  if (const std::vector<Axis> axes = SegmentsOf(prediction); !axes.empty()) {
    observation.axis = axes.front().segment;
    observation.negative_score = axes.back().score < 0;
  }
  if (const std::vector<Centre> centres = CentresOf(prediction); !centres.empty()) {
    observation.centre = centres.front().position;
  }
  if (const cv::Mat1f map = prediction.map.empty() ? prediction.centre_map : prediction.map;
      !map.empty()) {
    observation.map_mean = cv::mean(map)[0];
    observation.map_peak = cv::norm(map, cv::NORM_INF);
  }
  return observation;
}

// A fault, and the change of coordinates that undoes it.
struct CoordinateFault {
  std::string fault{};
  std::function<Point(Point, cv::Size2d)> undo{};
};

// How far the detector's coordinates are from the true ones in scale, along x and y.
Point Scale(const std::vector<Observation>& observations) {
  std::vector<double> xs;
  std::vector<double> ys;
  const auto add = [&](Point found, Point truth) {
    if (std::min({found.x, found.y, truth.x, truth.y}) <= 0) return;
    xs.push_back(found.x / truth.x);
    ys.push_back(found.y / truth.y);
  };
  for (const auto& observation : observations) {
    const Truth& truth = observation.truth;
    if (observation.axis && !truth.axes.empty())
      add(Midpoint(*observation.axis), Midpoint(truth.axes[0].segment));
    if (observation.centre && !truth.centres.empty())
      add(*observation.centre, truth.centres[0].position);
  }
  return xs.empty() ? Point(1, 1) : Point(Quantile(xs, 0.5), Quantile(ys, 0.5));
}

std::vector<CoordinateFault> CoordinateFaults(Point scale) {
  using Size = cv::Size2d;
  return {
      {"x and y are swapped: x is the column and y the row",
       [](Point p, Size) { return Point(p.y, p.x); }},
      {"x and y are swapped, and then stretched to the image's size",
       [](Point p, Size s) { return Point(p.y * s.width / s.height, p.x * s.height / s.width); }},
      {"y is upside down: it grows downwards from the top",
       [](Point p, Size s) { return Point(p.x, s.height - 1 - p.y); }},
      {"x is mirrored: it grows to the right",
       [](Point p, Size s) { return Point(s.width - 1 - p.x, p.y); }},
      {"coordinates are in [0, 1]: give pixels",
       [](Point p, Size s) { return Point(p.x * s.width, p.y * s.height); }},
      {"coordinates are in [-1, 1]: give pixels",
       [](Point p, Size s) { return Point((p.x + 1) * s.width / 2, (p.y + 1) * s.height / 2); }},
      {"the origin is the image's middle: it must be the top left pixel",
       [](Point p, Size s) { return p + Point(s.width / 2, s.height / 2); }},
      {absl::StrFormat("the size is wrong: x is about %.2f and y about %.2f times what it should "
                       "be, as if from a resized copy",
                       scale.x, scale.y),
       [scale](Point p, Size) { return Point(p.x / scale.x, p.y / scale.y); }},
  };
}

int Hits(const std::vector<Observation>& observations, const CoordinateFault& fault) {
  return static_cast<int>(std::ranges::count_if(observations, [&](const Observation& observation) {
    const cv::Size size = observation.truth.size;
    const auto on_axis = [&](const TrueAxis& truth) {
      return observation.axis && metrics::Match(metrics::kLineOnly,
                                                {fault.undo(observation.axis->a, size),
                                                 fault.undo(observation.axis->b, size)},
                                                truth.segment, size);
    };
    const auto on_centre = [&](const Centre& truth) {
      return observation.centre &&
             metrics::Match(metrics::kWideCentre, fault.undo(*observation.centre, size),
                            truth.position, size);
    };
    return std::ranges::any_of(observation.truth.axes, on_axis) ||
           std::ranges::any_of(observation.truth.centres, on_centre);
  }));
}

void FindCoordinateFault(const std::vector<Observation>& observations, Diagnosis& diagnosis) {
  diagnosis.hits = Hits(observations, {.undo = [](Point p, cv::Size2d) { return p; }});
  const std::vector<CoordinateFault> faults = CoordinateFaults(Scale(observations));
  const CoordinateFault& best =
      *std::ranges::max_element(faults, {}, std::bind_front(Hits, std::cref(observations)));
  const int hits = Hits(observations, best);
  // Trying several changes wins a few hits by chance.
  if (hits < diagnosis.hits + std::max(4, diagnosis.images / 4)) return;
  diagnosis.faults.push_back(absl::StrCat(best.fault, ". Mending that would make ", hits,
                                          " hits of the present ", diagnosis.hits, "."));
}

void CheckRanges(const std::vector<Observation>& observations, std::vector<std::string>& faults) {
  if (std::ranges::all_of(observations, [](const Observation& observation) {
        return observation.map_mean > 0.5;
      })) {
    faults.emplace_back(
        "the range is off: maps average over 0.5. Are they inverted? 1 marks an axis.");
  }
  if (std::ranges::all_of(observations, [](const Observation& observation) {
        return observation.map_peak < 0.02;
      })) {
    faults.emplace_back(
        "the range is off: no map reaches 0.02. In a PNG, 1 is 255 with 8 bits and 65535 with 16.");
  }
  if (std::ranges::any_of(observations, &Observation::negative_score)) {
    faults.emplace_back("the range is off: some axes have negative scores, which WF1 refuses.");
  }
}

bool Same(const Observation& a, const Observation& b) {
  return a.axis == b.axis && a.centre == b.centre && !(std::abs(a.map_mean - b.map_mean) > 0);
}

}  // namespace

datasets::DatasetPtr CheckScenes() { return std::make_shared<Ellipses>(); }

Diagnosis Diagnose(const Method& method, const datasets::Dataset& dataset, int jobs) {
  Diagnosis diagnosis{.images = dataset.size()};
  std::vector<Observation> observations(dataset.size());
  const absl::Status status = ParallelFor(dataset.size(), jobs, [&](int i) -> absl::Status {
    ASSIGN_OR_RETURN(observations[i], Observe(method, dataset, i));
    return absl::OkStatus();
  });
  if (!status.ok()) diagnosis.faults.emplace_back(status.message());
  if (!status.ok() || observations.empty()) return diagnosis;
  FindCoordinateFault(observations, diagnosis);
  CheckRanges(observations, diagnosis.faults);
  if (const absl::StatusOr<Observation> again = Observe(method, dataset, 0);
      !again.ok() || !Same(*again, observations[0])) {
    diagnosis.faults.emplace_back(
        "it answers differently when asked again, so its scores will not repeat. Fix its seed.");
  }
  return diagnosis;
}

}  // namespace symbench::runner
