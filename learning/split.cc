#include "learning/split.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/hash.h"
#include "core/status_macros.h"

namespace symbench::learning {
namespace {

constexpr size_t kMaxValidationImages = 200;

struct HashedImage {
  std::string hash{};
  int index = 0;
  std::string labels{};
  Signature signature{};  // Blank unless it is a file.

  auto operator<=>(const HashedImage&) const = default;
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
absl::StatusOr<std::vector<HashedImage>> ImagesOutside(const datasets::Dataset& dataset,
                                                       std::optional<int> fold) {
  std::vector<HashedImage> images;
  std::set<std::string> held_out;
  std::vector<Signature> signatures(dataset.size());
  for (int index = 0; index < dataset.size(); ++index) {
    ASSIGN_OR_RETURN(const datasets::Sample sample, dataset.Load(index));
    images.push_back({sample.image.Hash(), index, LabelText(sample.truth)});
    if (dataset.info().items[index].path.empty()) continue;
    ASSIGN_OR_RETURN(const cv::Mat pixels, sample.image.Pixels());
    signatures[index] = SignatureOf(pixels);
  }
  BlankCommonSignatures(signatures);
  std::vector<Signature> held_out_files;
  for (HashedImage& image : images) {
    image.signature = signatures[image.index];
    const datasets::Item& item = dataset.info().items[image.index];
    if (item.fold != fold && !IsTestPart(item)) continue;
    held_out.insert(image.hash);
    if (image.signature != Signature{}) held_out_files.push_back(image.signature);
  }
  std::erase_if(images, [&](const HashedImage& one) {
    return held_out.contains(one.hash) || IsCopyOfAny(one.signature, held_out_files);
  });
  std::ranges::sort(images);
  return images;
}

}  // namespace

bool IsTestPart(const datasets::Item& item) {
  return item.subset == "test" || item.subset.ends_with("_testing");
}

absl::StatusOr<Split> SplitForTraining(const datasets::Dataset& dataset, std::optional<int> fold,
                                       int validate_every) {
  ASSIGN_OR_RETURN(const std::vector<HashedImage> images, ImagesOutside(dataset, fold));
  if (images.size() < 2) {
    return absl::InvalidArgumentError(absl::StrCat(
        "training needs one image to learn from and one to validate on, but '", dataset.info().name,
        "' has ", images.size(), " outside the held-out fold that are no copies of images in it"));
  }
  Split split;
  const size_t validation =
      std::clamp<size_t>(images.size() / validate_every, 1, kMaxValidationImages);
  for (const HashedImage& image : images) {
    split.hashes.push_back(image.hash);
    if (image.signature != Signature{}) split.signatures.push_back(image.signature);
    split.digest = Sha256Of({split.digest, image.hash, image.labels});
    (split.validation.size() == validation ? split.training : split.validation)
        .push_back(image.index);
  }
  return split;
}

absl::Status CheckLabelled(const datasets::DatasetInfo& dataset, Symmetry symmetry) {
  const bool axes = symmetry == Symmetry::kReflection;
  if (axes ? dataset.labels_axes : dataset.labels_centres) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("the data set '", dataset.name, "' has no ",
                                                 axes ? "axes" : "centres", " to learn"));
}

}  // namespace symbench::learning
