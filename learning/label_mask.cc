#include "learning/label_mask.h"

#include <algorithm>
#include <numeric>

#include "generators/mirrored_scenes.h"
#include "metrics/wf1.h"
#include "opencv2/imgproc.hpp"

namespace symbench::learning {
namespace {

constexpr int kSideCells = 64;
constexpr int kCells = kSideCells * kSideCells;

}  // namespace

CoarseLabels Coarsen(const Truth& truth) {
  const cv::Mat1f weights = metrics::TruthWeights(truth, {});
  cv::Mat1f outside;
  cv::threshold(weights, outside, 0, 1, cv::THRESH_BINARY_INV);
  CoarseLabels labels;
  cv::resize(weights, labels.hit, {kSideCells, kSideCells}, 0, 0, cv::INTER_AREA);
  cv::resize(outside, labels.false_alarm, {kSideCells, kSideCells}, 0, 0, cv::INTER_AREA);
  return labels;
}

cv::Mat1f LearnMask(const std::vector<CoarseLabels>& images) {
  cv::Mat1f density = cv::Mat1f::zeros(kSideCells, kSideCells);
  for (const CoarseLabels& image : images) {
    if (const double sum = cv::sum(image.hit)[0]; sum > 0) density += image.hit / sum;
  }
  cv::GaussianBlur(density, density, {}, 1);
  std::vector<int> order(kCells);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](int cell) { return density(cell); });

  std::vector<double> total_by_count(kCells + 1);
  for (const CoarseLabels& image : images) {
    metrics::Wf1Sums sums{.truth = cv::sum(image.hit)[0]};
    for (int i = 0; i < kCells; ++i) {
      sums.hit += image.hit[0][order[i]];
      sums.false_alarm += image.false_alarm[0][order[i]];
      total_by_count[i + 1] += sums.F1();
    }
  }
  cv::Mat1f mask = cv::Mat1f::zeros(density.size());
  const auto count = std::ranges::max_element(total_by_count) - total_by_count.begin();
  for (int i = 0; i < count; ++i) mask(order[i]) = 1;
  return mask;
}

cv::Mat1f MaskOfGeneratedScenes() {
  // A seed that no benchmark uses, so that these scenes are never the ones scored.
  const generators::MirroredSceneOptions options{
      .size = {160, 160}, .clutter_shapes = 0, .seed = 0xB11D};
  std::vector<CoarseLabels> images(100);
  for (int i = 0; i < std::ssize(images); ++i)
    images[i] = Coarsen(generators::MakeMirroredScene(options, i).truth);
  return LearnMask(images);
}

}  // namespace symbench::learning
