#include "learning/training_set.h"

#include <numeric>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"

namespace symbench::learning {
namespace {

constexpr size_t kMaxCachedBytes = 1'000'000'000;

}  // namespace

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
    // Fixed views follow from an image's index in the data set, which every fold shares.
    const int index = indices_[order[number % size()]];
    const int views = recipe_.fixed_views;
    Random random(recipe_.schedule.seed, "example",
                  views == 0 ? number : int64_t{index} * views + (number / size() + index) % views);
    examples.push_back(DrawExample(recipe_, source, random));
  }
  return examples;
}

absl::StatusOr<Source> TrainingSet::SourceAt(int place) {
  if (const std::optional<Source>& cached = cache_[place]) return *cached;
  ASSIGN_OR_RETURN(const datasets::Sample sample, dataset_->Load(indices_[place]));
  ASSIGN_OR_RETURN(const cv::Mat pixels, sample.image.Pixels());
  Source source = MakeSource(recipe_, pixels, sample.truth);
  if (cached_bytes_ < kMaxCachedBytes) {
    cached_bytes_ += source.rgb.total() * (source.rgb.elemSize() + source.targets.elemSize());
    cache_[place] = source;
  }
  return source;
}

}  // namespace symbench::learning
