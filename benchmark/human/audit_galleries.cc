#include "benchmark/human/audit_galleries.h"

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "core/status_macros.h"
#include "io/drawing.h"
#include "io/text.h"

namespace symbench {
namespace {

constexpr int kThumbnailPx = 300;

// An overlay colours axes by their depth.
constexpr int kDetectorDepth = 0;
constexpr int kPeopleDepth = 3;

struct Case {
  int image = 0;
  double weight = 0;  // The heaviest are shown.
  std::string caption{};
  std::vector<Axis> axes{};  // The first is drawn thickest.
};

// The first axis thick, and those of the other party thin.
template <typename Others>
std::vector<Axis> Contrast(const Segment& segment, int depth, const Others& others) {
  constexpr size_t kMostOthers = 5;
  std::vector<Axis> axes = {{segment, 1, depth}};
  for (size_t i = 0; i < std::min(others.size(), kMostOthers); ++i) {
    axes.push_back({others[i].segment, 0, kDetectorDepth + kPeopleDepth - depth});
  }
  return axes;
}

absl::Status AddGallery(pb::Experiment& findings, const Audit& audit, const std::string& title,
                        const std::string& caption, std::vector<Case> cases, size_t most) {
  if (cases.empty()) return absl::OkStatus();
  std::ranges::stable_sort(cases, std::greater(), &Case::weight);
  cases.resize(std::min(cases.size(), most));
  pb::Gallery& gallery = *findings.add_galleries();
  gallery.set_title(absl::StrFormat("%s: %s", audit.detector.name, title));
  gallery.set_caption(caption);
  for (const int depth : {kPeopleDepth, kDetectorDepth}) {
    if (depth == kPeopleDepth && !audit.dataset->info().labels_axes) continue;
    pb::Gallery::Key& key = *gallery.add_legend();
    key.set_label(depth == kPeopleDepth ? "people" : audit.detector.name);
    key.set_rgb(DepthColour(depth));
  }
  for (const Case& shown : cases) {
    ASSIGN_OR_RETURN(const Sample sample, audit.dataset->Load(shown.image));
    ASSIGN_OR_RETURN(const cv::Mat pixels, sample.picture.Pixels());
    pb::Gallery::Picture& picture = *gallery.add_pictures();
    picture.set_jpeg(EncodeImage(DrawOverlay(pixels, {.axes = shown.axes}, kThumbnailPx), ".jpg"));
    picture.set_caption(
        ValidUtf8(shown.caption + ": " + audit.dataset->info().items[shown.image].name));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status AddAxisGalleries(pb::Experiment& findings, const Audit& audit) {
  constexpr size_t kCases = 8;
  std::vector<Case> misses;
  std::vector<Case> extras;
  for (int i = 0; i < audit.size(); ++i) {
    const auto& [size, people, detector] = audit.images[i];
    if (const auto miss = std::ranges::find(people, false, &SeenAxis::found);
        miss != people.end()) {
      misses.push_back({i, miss->votes, absl::StrFormat("%g votes", miss->votes),
                        Contrast(miss->segment, kPeopleDepth, detector)});
    }
    if (const auto extra = std::ranges::find(detector, false, &ReportedAxis::seen);
        extra != detector.end()) {
      extras.push_back({i, extra->score, absl::StrFormat("Score %.3g", extra->score),
                        Contrast(extra->segment, kDetectorDepth, people)});
    }
  }
  RETURN_IF_ERROR(AddGallery(findings, audit, "what people see and it misses",
                             "The thick axis is missed; thin ones are its five best.", misses,
                             kCases));
  return AddGallery(findings, audit, "what it sees and people do not",
                    "The thick axis matches none of people's; thin ones are their five most voted.",
                    extras, kCases);
}

absl::Status AddRatingGalleries(pb::Experiment& findings, const Audit& audit,
                                const RatingAgreement& agreement) {
  constexpr size_t kCases = 4;
  for (const int sign : {-1, 1}) {
    std::vector<Case> cases;
    for (int i = 0; i < audit.size(); ++i) {
      if (sign * agreement.Excess(i) <= 0) continue;
      Case& shown = cases.emplace_back(
          i, sign * agreement.Excess(i),
          absl::StrFormat("Percentile %.0f for people, %.0f for it", 100 * agreement.by_people[i],
                          100 * agreement.by_detector[i]));
      const std::vector<ReportedAxis>& axes = audit.images[i].detector;
      if (!axes.empty()) shown.axes = {{axes[0].segment, 1, kDetectorDepth}};
    }
    RETURN_IF_ERROR(AddGallery(
        findings, audit,
        sign < 0 ? "more symmetric to people than to it" : "more symmetric to it than to people",
        "With its best axis.", cases, kCases));
  }
  return absl::OkStatus();
}

}  // namespace symbench
