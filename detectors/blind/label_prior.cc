#include "detectors/blind/label_prior.h"

#include <algorithm>
#include <array>
#include <mutex>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/hash.h"
#include "core/status_macros.h"
#include "datasets/dataset.h"
#include "learning/label_mask.h"
#include "opencv2/imgproc.hpp"

namespace symbench::detectors::blind {
namespace {

// More images than this would cost time and memory without changing the mask much.
constexpr int kMaxImages = 500;

// The masks of one data set. They are learned only when a prediction is not in the cache.
class Prior {
 public:
  static absl::StatusOr<std::unique_ptr<Prior>> Read(const datasets::DatasetPtr& dataset) {
    const datasets::DatasetPtr sample = datasets::FixedSample(dataset, kMaxImages);
    auto prior = std::make_unique<Prior>();
    std::array<std::string, datasets::kFolds> labels;
    for (int i = 0; i < sample->size(); ++i) {
      ASSIGN_OR_RETURN(datasets::Sample loaded, sample->Load(i));
      const int fold = sample->info().items[i].fold;
      for (int held = 0; held < datasets::kFolds; ++held) {
        if (held != fold) labels[held] += TruthBytes(loaded.truth);
      }
      prior->truths_.emplace_back(fold, std::move(loaded.truth));
    }
    for (int held = 0; held < datasets::kFolds; ++held) {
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
      std::array<std::vector<learning::CoarseLabels>, datasets::kFolds> others;
      for (const auto& [fold, truth] : truths_) {
        const learning::CoarseLabels labels = learning::Coarsen(truth);
        for (int held = 0; held < datasets::kFolds; ++held) {
          if (held != fold) others[held].push_back(labels);
        }
      }
      std::ranges::transform(others, masks_.begin(), learning::LearnMask);
    });
    return masks_[held_fold];
  }

 private:
  std::vector<std::pair<int, Truth>> truths_;
  std::array<std::string, datasets::kFolds> fingerprints_;
  mutable std::once_flag learned_;
  mutable std::array<cv::Mat1f, datasets::kFolds> masks_;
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
    std::call_once(generated_, [&] { generated_mask_ = learning::MaskOfGeneratedScenes(); });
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

}  // namespace symbench::detectors::blind
