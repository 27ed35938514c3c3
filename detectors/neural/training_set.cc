#include "detectors/neural/training_set.h"

#include <numeric>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"

namespace symbench {
namespace {

constexpr size_t kMaxCachedBytes = 1'000'000'000;

}  // namespace

absl::StatusOr<TrainingSet> TrainingSet::Make(const Recipe& recipe, DatasetPtr dataset,
                                              std::optional<int> fold) {
  const DatasetInfo& info = dataset->info();
  const bool axes = recipe.architecture.symmetry == Symmetry::kReflection;
  if (!(axes ? info.labels_axes : info.labels_centres)) {
    return absl::InvalidArgumentError(absl::StrCat("the data set '", info.name, "' has no ",
                                                   axes ? "axes" : "centres", " to learn"));
  }
  TrainingSet set;
  ASSIGN_OR_RETURN(set.split_, SplitForTraining(*dataset, fold));
  for (const int index : set.split_.validation) {
    ASSIGN_OR_RETURN(Sample sample, dataset->Load(index));
    set.validation_.push_back(std::move(sample));
  }
  set.recipe_ = recipe;
  set.dataset_ = std::move(dataset);
  set.cache_.resize(set.split_.training.size());
  return set;
}

absl::StatusOr<std::vector<Example>> TrainingSet::Batch(int step) {
  std::vector<Example> examples;
  std::vector<int> order;
  for (int i = 0; i < recipe_.batch; ++i) {
    const int64_t number = int64_t{step} * recipe_.batch + i;
    if (i == 0 || number % size() == 0) {
      order.resize(size());
      std::iota(order.begin(), order.end(), 0);
      Random(recipe_.schedule.seed, "epoch", number / size()).Shuffle(order);
    }
    ASSIGN_OR_RETURN(const Source source, SourceAt(order[number % size()]));
    Random random(recipe_.schedule.seed, "example", number);
    examples.push_back(DrawExample(recipe_, source, random));
  }
  return examples;
}

absl::StatusOr<Source> TrainingSet::SourceAt(int place) {
  if (const std::optional<Source>& cached = cache_[place]) return *cached;
  ASSIGN_OR_RETURN(const Sample sample, dataset_->Load(split_.training[place]));
  ASSIGN_OR_RETURN(const cv::Mat pixels, sample.picture.Pixels());
  Source source = MakeSource(recipe_, pixels, sample.truth);
  if (cached_bytes_ < kMaxCachedBytes) {
    cached_bytes_ += source.rgb.total() * (source.rgb.elemSize() + source.targets.elemSize());
    cache_[place] = source;
  }
  return source;
}

}  // namespace symbench
