#include "detectors/blind/label_prior.h"

#include <algorithm>
#include <array>
#include <mutex>
#include <numeric>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "datasets/dataset.h"
#include "generators/mirrored_scenes.h"
#include "io/hash.h"
#include "metrics/wf1.h"
#include "opencv2/imgproc.hpp"

namespace symbench {
namespace {

constexpr int kSideCells = 64;
constexpr int kCells = kSideCells * kSideCells;

// More images than this would cost time and memory without changing the mask much.
constexpr int kMostImages = 500;

// What predicting each cell of one image would add to WF1's sums, as a share of its area.
struct CoarseLabels {
  cv::Mat1f hit{};
  cv::Mat1f false_alarm{};
};

CoarseLabels Coarsen(const Truth& truth) {
  const cv::Mat1f weights = TruthWeights(truth, {});
  cv::Mat1f outside;
  cv::threshold(weights, outside, 0, 1, cv::THRESH_BINARY_INV);
  CoarseLabels labels;
  cv::resize(weights, labels.hit, {kSideCells, kSideCells}, 0, 0, cv::INTER_AREA);
  cv::resize(outside, labels.false_alarm, {kSideCells, kSideCells}, 0, 0, cv::INTER_AREA);
  return labels;
}

// The cells where labels are densest, as many of them as give the best mean WF1.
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
    Wf1Sums sums{.truth = cv::sum(image.hit)[0]};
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

// The masks of one data set. They are learned only when a prediction is not in the cache.
class Prior {
 public:
  static absl::StatusOr<std::unique_ptr<Prior>> Read(const DatasetPtr& dataset) {
    const DatasetPtr sample = FixedSample(dataset, kMostImages);
    auto prior = std::make_unique<Prior>();
    std::array<std::string, kFolds> labels;
    for (int i = 0; i < sample->size(); ++i) {
      ASSIGN_OR_RETURN(Sample loaded, sample->Load(i));
      const int fold = sample->info().items[i].fold;
      for (int held = 0; held < kFolds; ++held) {
        if (held != fold) labels[held] += TruthBytes(loaded.truth);
      }
      prior->truths_.emplace_back(fold, std::move(loaded.truth));
    }
    for (int held = 0; held < kFolds; ++held) {
      if (labels[held].empty()) continue;
      prior->fingerprints_[held] =
          absl::StrCat("labels of ", dataset->info().name, " outside fold ", held, ", ",
                       Sha256(labels[held]).substr(0, 16));
    }
    return prior;
  }

  // Empty if no other fold has an image.
  const std::string& Fingerprint(int held_fold) const { return fingerprints_[held_fold]; }

  const cv::Mat1f& Mask(int held_fold) const {
    std::call_once(learned_, [&] {
      std::array<std::vector<CoarseLabels>, kFolds> others;
      for (const auto& [fold, truth] : truths_) {
        const CoarseLabels labels = Coarsen(truth);
        for (int held = 0; held < kFolds; ++held) {
          if (held != fold) others[held].push_back(labels);
        }
      }
      std::ranges::transform(others, masks_.begin(), LearnMask);
    });
    return masks_[held_fold];
  }

 private:
  std::vector<std::pair<int, Truth>> truths_;
  std::array<std::string, kFolds> fingerprints_;
  mutable std::once_flag learned_;
  mutable std::array<cv::Mat1f, kFolds> masks_;
};

class LabelPrior : public Detector {
 public:
  explicit LabelPrior(std::unique_ptr<Prior> of_dataset) : of_dataset_(std::move(of_dataset)) {}

  absl::StatusOr<Prediction> Detect(const Query& query) const override {
    Prediction prediction;
    cv::resize(HasOtherFolds(query) ? of_dataset_->Mask(*query.fold) : GeneratedMask(),
               prediction.map, query.size, 0, 0, cv::INTER_LINEAR);
    cv::threshold(prediction.map, prediction.map, 0.5, 1, cv::THRESH_BINARY);
    return prediction;
  }

  absl::StatusOr<std::string> Fingerprint(const Query& query) const override {
    return HasOtherFolds(query) ? of_dataset_->Fingerprint(*query.fold) : "generated labels";
  }

 private:
  bool HasOtherFolds(const Query& query) const {
    return of_dataset_ && query.fold && !of_dataset_->Fingerprint(*query.fold).empty();
  }

  const cv::Mat1f& GeneratedMask() const {
    std::call_once(generated_, [&] {
      // A seed that no benchmark uses, so that these scenes are never the ones scored.
      const MirroredSceneOptions options{.size = {160, 160}, .clutter_shapes = 0, .seed = 0xB11D};
      std::vector<CoarseLabels> images(100);
      for (int i = 0; i < std::ssize(images); ++i)
        images[i] = Coarsen(MakeMirroredScene(options, i).truth);
      generated_mask_ = LearnMask(images);
    });
    return generated_mask_;
  }

  std::unique_ptr<Prior> of_dataset_;
  mutable std::once_flag generated_;
  mutable cv::Mat1f generated_mask_;
};

absl::StatusOr<std::unique_ptr<Detector>> Make(const DetectorOptions& options) {
  std::unique_ptr<Prior> prior;
  if (options.dataset) {
    ASSIGN_OR_RETURN(prior, Prior::Read(options.dataset));
  }
  return std::make_unique<LabelPrior>(std::move(prior));
}

}  // namespace

DetectorEntry LabelPriorEntry() {
  return {{.name = "label_prior",
           .summary = "Blind baseline: one fixed mask learned from other images' labels",
           .package = "detectors/blind",
           .reads_pixels = false,
           .blind = true,
           .trained = true},
          Make};
}

}  // namespace symbench
