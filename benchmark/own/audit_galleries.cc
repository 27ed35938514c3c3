#include "benchmark/own/audit_galleries.h"

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "core/status_macros.h"
#include "core/text.h"
#include "reports/overlay.h"

namespace symbench::benchmark {
namespace {

constexpr int kAuditThumbnailPx = 300;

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
  constexpr size_t kMaxOthers = 5;
  std::vector<Axis> axes = {{segment, 1, depth}};
  for (size_t i = 0; i < std::min(others.size(), kMaxOthers); ++i) {
    axes.push_back({others[i].segment, 0, kDetectorDepth + kPeopleDepth - depth});
  }
  return axes;
}

absl::Status AddAuditGallery(pb::Experiment& section, const human_studies::Audit& audit,
                             const std::string& title, const std::string& caption,
                             std::vector<Case> cases, size_t maximum) {
  if (cases.empty()) return absl::OkStatus();
  std::ranges::stable_sort(cases, std::greater(), &Case::weight);
  cases.resize(std::min(cases.size(), maximum));
  pb::Gallery& gallery = *section.add_galleries();
  gallery.set_title(absl::StrFormat("%s: %s", audit.detector.name, title));
  gallery.set_caption(caption);
  for (const int depth : {kPeopleDepth, kDetectorDepth}) {
    if (depth == kPeopleDepth && !audit.dataset->info().labels_axes) continue;
    pb::Gallery::Key& key = *gallery.add_legend();
    key.set_label(depth == kPeopleDepth ? "people" : audit.detector.name);
    key.set_rgb(reports::DepthColour(depth));
  }
  for (const Case& shown : cases) {
    ASSIGN_OR_RETURN(const datasets::Sample sample, audit.dataset->Load(shown.image));
    ASSIGN_OR_RETURN(const cv::Mat pixels, sample.image.Pixels());
    pb::Gallery::Picture& image = *gallery.add_pictures();
    image.set_jpeg(io::EncodeImage(
        reports::DrawOverlay(pixels, {.axes = shown.axes}, kAuditThumbnailPx), ".jpg"));
    image.set_caption(
        ValidUtf8(shown.caption + ": " + audit.dataset->info().items[shown.image].name));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status AddAxisGalleries(pb::Experiment& section, const human_studies::Audit& audit) {
  constexpr size_t kCases = 8;
  std::vector<Case> misses;
  std::vector<Case> extras;
  for (int i = 0; i < audit.size(); ++i) {
    const auto& [size, people, detector] = audit.images[i];
    if (const auto miss = std::ranges::find(people, false, &human_studies::SeenAxis::found);
        miss != people.end()) {
      misses.push_back({i, miss->votes, absl::StrFormat("%g votes", miss->votes),
                        Contrast(miss->segment, kPeopleDepth, detector)});
    }
    if (const auto extra = std::ranges::find(detector, false, &human_studies::ReportedAxis::seen);
        extra != detector.end()) {
      extras.push_back({i, extra->score, absl::StrFormat("Score %.3g", extra->score),
                        Contrast(extra->segment, kDetectorDepth, people)});
    }
  }
  RETURN_IF_ERROR(AddAuditGallery(section, audit, "what people see and it misses",
                                  "The thick axis is missed; thin ones are its five best.", misses,
                                  kCases));
  return AddAuditGallery(
      section, audit, "what it sees and people do not",
      "The thick axis matches none of people's; thin ones are their five most voted.", extras,
      kCases);
}

absl::Status AddRatingGalleries(pb::Experiment& section, const human_studies::Audit& audit,
                                const human_studies::RatingAgreement& agreement) {
  constexpr size_t kCases = 4;
  for (const int sign : {-1, 1}) {
    std::vector<Case> cases;
    for (int i = 0; i < audit.size(); ++i) {
      if (sign * agreement.Excess(i) <= 0) continue;
      Case& shown = cases.emplace_back(
          i, sign * agreement.Excess(i),
          absl::StrFormat("Percentile %.0f for people, %.0f for it", 100 * agreement.by_people[i],
                          100 * agreement.by_detector[i]));
      const std::vector<human_studies::ReportedAxis>& axes = audit.images[i].detector;
      if (!axes.empty()) shown.axes = {{axes[0].segment, 1, kDetectorDepth}};
    }
    RETURN_IF_ERROR(AddAuditGallery(
        section, audit,
        sign < 0 ? "more symmetric to people than to it" : "more symmetric to it than to people",
        "With its best axis.", cases, kCases));
  }
  return absl::OkStatus();
}

}  // namespace symbench::benchmark
