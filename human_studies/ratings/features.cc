#include "human_studies/ratings/features.h"

#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "human_studies/detected_axis.h"
#include "human_studies/semantic/element_files.h"
#include "human_studies/semantic/prolog.h"

namespace symbench::human_studies {
namespace {

using enum FeatureGroup;
using FeatureValues = std::vector<double>;

void AddRow(const FeatureValues& values, cv::Mat1f& rows) {
  rows.push_back(cv::Mat1f(cv::Mat(values).t()));
}

// 0 for a vertical axis and 1 for a horizontal one.
double Tilt(const Segment& axis) { return std::abs(std::cos(Orientation(axis))); }

FeatureValues Layout(const Segment& axis, double width_px, cv::Size size) {
  const double diagonal = std::hypot(size.width, size.height);
  const Point offset = Midpoint(axis) - Frame(size).br() / 2;
  return {Length(axis) / diagonal,
          width_px / diagonal,
          std::sqrt(Length(axis) * width_px / size.area()),
          std::abs(offset.x) / size.width,
          offset.y / size.height,
          cv::norm(offset) / diagonal,
          Tilt(axis),
          std::abs(std::sin(2 * Orientation(axis)))};
}

// People weigh what lies near an axis most. A plain band mirrors nothing, and gets 0.
Values Bands(const semantic::View& view) {
  constexpr int kHalfPx = 64;
  const cv::Mat3f both = view.Crop(view.balanced(), {2 * kHalfPx, 2 * kHalfPx});
  FeatureValues correlations;
  for (int reach = kHalfPx / 16; reach <= kHalfPx; reach *= 2) {
    const cv::Mat band = both.colRange(kHalfPx - reach, kHalfPx + reach);
    const cv::Mat centred = band - cv::mean(band);
    cv::Mat mirrored;
    cv::flip(centred, mirrored, 1);
    correlations.push_back(centred.dot(mirrored) / (centred.dot(centred) + centred.total()));
  }
  return correlations;
}

// One image or region, before Prolog has judged its facts.
struct Measured {
  RatingTarget target{};
  std::map<FeatureGroup, FeatureValues> values{};
  std::string facts{};
};

class Measurer {
 public:
  Measurer(const semantic::SemanticModel& model, const FeatureTable& table)
      : model_(model), table_(table) {}

  absl::Status Appearance(const io::Image& image,
                          const std::vector<semantic::SceneElement>& people) {
    image_ = &image;
    if (table_.absent.contains(kObjects)) return absl::OkStatus();
    ASSIGN_OR_RETURN(objects_, model_.FindObjects(image));
    objects_ = semantic::WithPeople(std::move(objects_), people);
    return absl::OkStatus();
  }

  absl::StatusOr<Measured> Measure(const RatingTarget& target, const Segment& axis,
                                   double width_px) const {
    ASSIGN_OR_RETURN(const semantic::View view, semantic::View::Make(*image_, axis, width_px));
    Measured measured{target};
    measured.values[kLayout] = Layout(axis, view.balanced().width, image_->size());
    measured.values[kBands] = Bands(view);
    if (!table_.absent.contains(kHalves)) {
      ASSIGN_OR_RETURN(measured.values[kHalves], model_.CompareHalves(view));
      ASSIGN_OR_RETURN(measured.facts, model_.PatchFacts(view));
    }
    if (!table_.absent.contains(kObjects)) {
      ASSIGN_OR_RETURN(const std::string facts,
                       model_.FactsAbout(semantic::ElementKind::kObject, objects_, view));
      measured.facts += facts;
    }
    return measured;
  }

 private:
  const semantic::SemanticModel& model_;
  const FeatureTable& table_;
  const io::Image* image_ = nullptr;
  std::vector<semantic::SceneElement> objects_;
};

absl::StatusOr<std::vector<Measured>> MeasureRegions(const Measurer& measurer, int image,
                                                     const datasets::Item& item,
                                                     const Truth& truth) {
  std::vector<Measured> regions;
  for (const auto& [segment, votes, width_px] : truth.axes) {
    if (width_px <= 0) {
      return absl::InvalidArgumentError(absl::StrCat(
          "an axis of '", item.name,
          "' has no width; without ratings.csv, give axes.csv the columns votes and width"));
    }
    ASSIGN_OR_RETURN(regions.emplace_back(),
                     measurer.Measure(TargetOfVotes(image, votes), segment, width_px));
  }
  return regions;
}

absl::StatusOr<Segment> AxisOf(const datasets::Item& item, const datasets::Sample& sample,
                               const FeatureOptions& options, const runner::Cache& cache) {
  std::optional<Segment> axis;
  if (options.axis_finder) {
    ASSIGN_OR_RETURN(axis, DetectedAxis(*options.axis_finder, item.name, item.fold, sample, cache));
  }
  return axis.value_or(semantic::CentreLine(sample.image.size()));
}

// Adds the rows of each, with what Prolog makes of its facts.
absl::Status AddTarget(const std::vector<std::vector<Measured>>& images,
                       const std::map<FeatureGroup, std::string>& goals, FeatureTable& table) {
  ASSIGN_OR_RETURN(const std::unique_ptr<semantic::Prolog> prolog,
                   semantic::Prolog::Start({.time_limit_s = 120}));
  for (const std::vector<Measured>& image : images) {
    for (const Measured& measured : image) {
      table.targets.push_back(measured.target);
      for (const auto& [group, values] : measured.values) AddRow(values, table.groups[group]);
      RETURN_IF_ERROR(prolog->Tell(measured.facts));
      for (const auto& [group, goal] : goals) {
        if (table.absent.contains(group)) continue;
        ASSIGN_OR_RETURN(const FeatureValues values, prolog->Numbers(goal));
        AddRow(values, table.groups[group]);
      }
    }
  }
  return absl::OkStatus();
}

std::map<FeatureGroup, std::string> AbsentGroups(const semantic::SemanticModel& model,
                                                 const FeatureOptions& options) {
  std::map<FeatureGroup, std::string> absent;
  if (!model.HasFeatures().ok()) absent[kHalves] = absent[kPatches] = model.HasFeatures().message();
  if (!model.HasObjects().ok()) absent[kObjects] = model.HasObjects().message();
  if (!options.objects) absent[kObjects] = "objects were not looked for in these images";
  return absent;
}

}  // namespace

absl::StatusOr<FeatureTable> MeasureFeatures(const Study& study, const datasets::Dataset& images,
                                             const semantic::SemanticModel& model,
                                             const FeatureOptions& options,
                                             const runner::WorkOptions& work) {
  FeatureTable table{.absent = AbsentGroups(model, options)};
  std::map<FeatureGroup, std::string> goals = {{kPatches, "patch_features(A, B, C, D, E, F, G, H)"},
                                               {kObjects, "object_features(A, B, C, D, E, F)"}};
  std::vector<std::vector<semantic::SceneElement>> people(study.dataset->size());
  if (const auto path = study.folder / "keypoints.json";
      !study.folder.empty() && std::filesystem::exists(path)) {
    ASSIGN_OR_RETURN(people,
                     semantic::ReadKeypoints(path, datasets::ItemNames(study.dataset->info())));
    goals[kObjects] += ", pose_features(G, H, I)";
  }
  const std::vector<int> positions = PositionsIn(study, images);
  std::vector<std::vector<Measured>> measured(images.size());
  RETURN_IF_ERROR(runner::ForEachItem("features", images.size(), work, [&](int i) -> absl::Status {
    const datasets::Item& item = images.info().items[i];
    ASSIGN_OR_RETURN(datasets::Sample sample, images.Load(i));
    RETURN_IF_ERROR(sample.image.KeepPixels());
    Measurer measurer(model, table);
    RETURN_IF_ERROR(measurer.Appearance(sample.image, people[positions[i]]));
    if (study.ratings.empty()) {
      ASSIGN_OR_RETURN(measured[i], MeasureRegions(measurer, i, item, sample.truth));
      return absl::OkStatus();
    }
    ASSIGN_OR_RETURN(const Segment axis, AxisOf(item, sample, options, work.cache));
    ASSIGN_OR_RETURN(measured[i].emplace_back(),
                     measurer.Measure(TargetOfRatings(i, study.ratings[positions[i]]), axis, 0));
    return absl::OkStatus();
  }));
  RETURN_IF_ERROR(AddTarget(measured, goals, table));
  return table;
}

FeatureTable EvidenceFeatures(const Study& study, const Audit& audit) {
  FeatureTable table;
  cv::Mat1f& rows = table.groups[kEvidence];
  const std::vector<int> positions = PositionsIn(study, *audit.dataset);
  for (int i = 0; i < audit.size(); ++i) {
    const auto& [size, people, axes] = audit.images[i];
    if (!study.ratings.empty()) {
      table.targets.push_back(TargetOfRatings(i, study.ratings[positions[i]]));
      const Segment best = axes.empty() ? Segment{} : axes[0].segment;
      AddRow({BestScore(audit.images[i]), axes.size() > 1 ? axes[1].score : 0,
              Length(best) / std::hypot(size.width, size.height), Tilt(best)},
             rows);
      continue;
    }
    for (const SeenAxis& seen : people) {
      if (std::isnan(seen.above_moved)) continue;
      table.targets.push_back(TargetOfVotes(i, seen.votes));
      AddRow({seen.evidence, seen.above_moved, 1.0 * seen.found}, rows);
    }
  }
  return table;
}

}  // namespace symbench::human_studies
