#include "detectors/neural/split.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/status_macros.h"
#include "io/hash.h"

namespace symbench {
namespace {

constexpr size_t kMaxValidationImages = 200;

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

absl::StatusOr<Split> SplitForTraining(const Dataset& dataset, std::optional<int> fold,
                                       int validate_every) {
  ASSIGN_OR_RETURN(const std::vector<Candidate> candidates, CandidatesOutside(dataset, fold));
  if (candidates.size() < 2) {
    return absl::InvalidArgumentError(absl::StrCat(
        "training needs one image to learn from and one to validate on, but '", dataset.info().name,
        "' has ", candidates.size(), " outside the held-out fold"));
  }
  Split split;
  const size_t validation =
      std::clamp<size_t>(candidates.size() / validate_every, 1, kMaxValidationImages);
  for (const Candidate& candidate : candidates) {
    split.hashes.push_back(candidate.hash);
    split.digest = Sha256Of({split.digest, candidate.hash, candidate.labels});
    (split.validation.size() == validation ? split.training : split.validation)
        .push_back(candidate.index);
  }
  return split;
}

}  // namespace symbench
