#include "detectors/recursive_wavelet/training.h"

#include <algorithm>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "core/parallel.h"
#include "core/random.h"
#include "core/status_macros.h"
#include "learning/validation.h"

namespace symbench::detectors::recursive_wavelet {
namespace {

constexpr size_t kPairsPerImage = 300;
constexpr double kMinCrossingRad = Radians(15);
// Rotated copies are added until there are about this many pairs.
constexpr int kWantedPairs = 60'000;
constexpr int kMaxRotations = 7;

bool MarksCentre(const Segment& first, const Segment& second, cv::Size size, const Truth& truth) {
  const std::optional<Point> crossing = Crossing(first, second);
  if (!crossing || AngleBetween(first, second) < kMinCrossingRad) return false;
  return learning::MatchesTruth(Rescale(*crossing, size, truth.size), truth);
}

Axis Rotated(Axis axis, double angle_rad) {
  const Point d = Direction(angle_rad);
  const cv::Matx22d rotation(d.x, -d.y, d.y, d.x);
  axis.segment = {rotation * axis.segment.a, rotation * axis.segment.b};
  return axis;
}

}  // namespace

std::vector<LabelledPair> LabelPairs(const Reflections& reflections, const Truth& truth,
                                     int rotations) {
  const std::vector<Axis>& axes = reflections.loose;
  std::vector<std::pair<int, int>> chosen;
  for (int second = 0; second < std::ssize(axes); ++second) {
    for (int first = 0; first < second; ++first) chosen.emplace_back(first, second);
  }
  Random random(0, "pairs", axes.size());
  random.Shuffle(chosen);
  chosen.resize(std::min(chosen.size(), kPairsPerImage));

  std::vector<LabelledPair> pairs;
  for (const auto& [i, j] : chosen) {
    const bool marks = MarksCentre(axes[i].segment, axes[j].segment, reflections.size, truth);
    pairs.push_back({FeaturesOf(axes[i], axes[j], reflections.size), marks});
    for (int rotation = 0; rotation < rotations; ++rotation) {
      const double angle_rad = random.Uniform(0, 2 * kPi);
      pairs.push_back(
          {FeaturesOf(Rotated(axes[i], angle_rad), Rotated(axes[j], angle_rad), reflections.size),
           marks});
    }
  }
  return pairs;
}

absl::StatusOr<Forest> TrainForest(const datasets::Dataset& dataset, Mode mode, int jobs) {
  if (!dataset.info().labels_centres) {
    return absl::InvalidArgumentError(dataset.info().name +
                                      " has no labelled centres to learn from");
  }
  std::vector<std::pair<Reflections, Truth>> scenes(dataset.size());
  std::vector<std::string> hashes(dataset.size());
  std::vector<Signature> signatures(dataset.size());
  RETURN_IF_ERROR(ParallelFor(dataset.size(), jobs, [&](int i) -> absl::Status {
    ASSIGN_OR_RETURN(const datasets::Sample sample, dataset.Load(i));
    ASSIGN_OR_RETURN(const cv::Mat pixels, sample.image.Pixels());
    ASSIGN_OR_RETURN(const Reflections found, FindReflections(pixels, WaveletFinder(mode), mode));
    scenes[i] = {{.size = found.size, .loose = found.loose}, sample.truth};
    hashes[i] = sample.image.Hash();
    if (!dataset.info().items[i].path.empty()) signatures[i] = SignatureOf(pixels);
    return absl::OkStatus();
  }));
  const auto all_pairs = [&](int rotations) {
    std::vector<LabelledPair> pairs;
    for (const auto& [reflections, truth] : scenes) {
      std::ranges::copy(LabelPairs(reflections, truth, rotations), std::back_inserter(pairs));
    }
    return pairs;
  };
  const int rotations = std::min<int>(kMaxRotations, kWantedPairs / (all_pairs(0).size() + 1));
  const std::vector<LabelledPair> pairs = all_pairs(rotations);
  const ForestOptions options;
  ASSIGN_OR_RETURN(Forest forest, Forest::Grow(pairs, options));
  forest.metadata = {
      {"recipe", absl::StrFormat("%d trees of depth %d on %d pairs (%d turns each) from %d of %s",
                                 options.trees, options.depth, pairs.size(), rotations,
                                 dataset.size(), dataset.info().name)},
      {"mode", std::string(kModeNames[static_cast<int>(mode)])},
      {kTrainingImages, absl::StrJoin(hashes, " ")}};
  BlankCommonSignatures(signatures);
  std::erase(signatures, Signature{});
  if (!signatures.empty()) forest.metadata[kTrainingSignatures] = SignaturesText(signatures);
  return forest;
}

}  // namespace symbench::detectors::recursive_wavelet
