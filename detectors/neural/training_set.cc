#include "detectors/neural/training_set.h"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/status_macros.h"
#include "io/hash.h"

namespace symbench {
namespace {

constexpr size_t kMaxValidationImages = 200;
constexpr size_t kMaxCachedBytes = 1'000'000'000;

struct Candidate {
  std::string hash{};
  int index = 0;
  std::string labels{};

  auto operator<=>(const Candidate&) const = default;
};

std::string LabelText(const Truth& truth) {
  std::string text;
  for (const auto& [segment, votes, width_px] : truth.axes) {
    absl::StrAppendFormat(&text, "axis %a %a %a %a %a\n", segment.a.x, segment.a.y, segment.b.x,
                          segment.b.y, votes);
  }
  for (const Centre& centre : truth.centres) {
    absl::StrAppendFormat(&text, "centre %a %a %d\n", centre.position.x, centre.position.y,
                          centre.order);
  }
  for (const Box& box : truth.ellipses) {
    absl::StrAppendFormat(&text, "ellipse %a %a %a %a %a\n", box.centre.x, box.centre.y,
                          box.width_px, box.height_px, box.rotation_deg);
  }
  return text;
}

// Sorted by hash, which is as good as a shuffle.
absl::StatusOr<std::vector<Candidate>> CandidatesOutside(const Dataset& dataset,
                                                         std::optional<int> fold) {
  std::vector<Candidate> candidates;
  std::set<std::string> held_out;
  for (int index = 0; index < dataset.size(); ++index) {
    ASSIGN_OR_RETURN(const Sample sample, dataset.Load(index));
    candidates.push_back({sample.picture.Hash(), index, LabelText(sample.truth)});
    const Item& item = dataset.info().items[index];
    if (item.fold == fold || IsTestPart(item)) held_out.insert(candidates.back().hash);
  }
  std::erase_if(candidates, [&](const Candidate& one) { return held_out.contains(one.hash); });
  std::ranges::sort(candidates);
  return candidates;
}

}  // namespace

bool IsTestPart(const Item& item) {
  return item.subset == "test" || item.subset.ends_with("_testing");
}

absl::StatusOr<TrainingSet> TrainingSet::Make(const Recipe& recipe, DatasetPtr dataset,
                                              std::optional<int> fold) {
  const DatasetInfo& info = dataset->info();
  const bool axes = recipe.architecture.symmetry == Symmetry::kReflection;
  if (!(axes ? info.labels_axes : info.labels_centres)) {
    return absl::InvalidArgumentError(absl::StrCat("the data set '", info.name, "' has no ",
                                                   axes ? "axes" : "centres", " to learn"));
  }
  ASSIGN_OR_RETURN(const std::vector<Candidate> candidates, CandidatesOutside(*dataset, fold));
  if (candidates.size() < 2) {
    return absl::InvalidArgumentError(
        absl::StrCat("training needs one image to learn from and one to validate on, but '",
                     info.name, "' has ", candidates.size(), " outside the held-out fold"));
  }
  TrainingSet set;
  const size_t validation = std::clamp<size_t>(candidates.size() / 8, 1, kMaxValidationImages);
  for (const Candidate& candidate : candidates) {
    set.hashes_.push_back(candidate.hash);
    set.digest_ = Sha256Of({set.digest_, candidate.hash, candidate.labels});
    if (set.validation_.size() == validation) {
      set.training_.push_back(candidate.index);
      continue;
    }
    ASSIGN_OR_RETURN(Sample sample, dataset->Load(candidate.index));
    set.validation_.push_back(std::move(sample));
  }
  set.recipe_ = recipe;
  set.dataset_ = std::move(dataset);
  set.cache_.resize(set.training_.size());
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
  ASSIGN_OR_RETURN(const Sample sample, dataset_->Load(training_[place]));
  ASSIGN_OR_RETURN(const cv::Mat pixels, sample.picture.Pixels());
  Source source = MakeSource(recipe_, pixels, sample.truth);
  if (cached_bytes_ < kMaxCachedBytes) {
    cached_bytes_ += source.rgb.total() * (source.rgb.elemSize() + source.targets.elemSize());
    cache_[place] = source;
  }
  return source;
}

}  // namespace symbench
