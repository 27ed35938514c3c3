#include "benchmark/suchan/rating_tables.h"

#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "human_studies/ratings/cross_validation.h"
#include "runner/result_builders.h"

namespace symbench::benchmark {
namespace {

using enum human_studies::FeatureGroup;

constexpr int kErrorDecimals = 4;

struct FeatureSet {
  std::string name{};
  std::vector<human_studies::FeatureGroup> groups{};
  std::optional<std::array<double, 3>> published{};  // Accuracy, and the two errors.
};

// The first is the one that the others must beat.
std::vector<FeatureSet> FeatureSets(const human_studies::FeatureTable& features) {
  std::vector<human_studies::FeatureGroup> all;
  all.reserve(features.groups.size());
  for (const auto& [group, rows] : features.groups) all.push_back(group);
  return {{"Size, position and orientation", {kLayout}},
          {"fs1", {kHalves}, {{0.4133, 0.01807, 0.05729}}},
          {"fs1+2", {kHalves, kPatches}, {{0.5200, 0.01265, 0.04007}}},
          {"fs1+2+3", {kHalves, kPatches, kObjects}, {{0.5400, 0.00990, 0.03759}}},
          {"Pixels by distance from the axis", {kBands}},
          {"All of these", all}};
}

class TableWriter {
 public:
  TableWriter(pb::Table& table, const RatingModelOptions& options, int jobs)
      : table_(table), options_(options), jobs_(jobs) {}

  // Cross-validates, and adds a row.
  absl::StatusOr<human_studies::RatingScores> Add(const FeatureSet& set,
                                                  const human_studies::FeatureTable& features,
                                                  int images) {
    std::vector<cv::Mat> parts;
    parts.reserve(set.groups.size());
    for (const human_studies::FeatureGroup group : set.groups)
      parts.push_back(features.groups.at(group));
    cv::Mat1f joined;
    cv::hconcat(parts, joined);
    ASSIGN_OR_RETURN(const std::vector<human_studies::RatingPrediction> predictions,
                     human_studies::CrossValidate(joined, features.targets, options_.trees, jobs_));
    human_studies::RatingScores scores =
        human_studies::ScorePredictions(predictions, features.targets);
    std::vector cells = {
        runner::EstimateCell(human_studies::CrossValidatedEstimate(images, scores.accuracy, 0)),
        runner::EstimateCell(human_studies::CrossValidatedEstimate(images, scores.value_error, 0),
                             kErrorDecimals),
        runner::EstimateCell(
            human_studies::CrossValidatedEstimate(images, scores.probability_error, 0),
            kErrorDecimals)};
    for (size_t i = 0; ShowsPaper(set) && i < cells.size(); ++i) {
      cells[i] = runner::Comparable(cells[i], (*set.published)[i], options_.substitute);
    }
    // The mean of the other folds correlates with a fold only by construction, and negatively.
    for (const Statistic& correlation : {scores.forest_correlation, scores.ridge_correlation}) {
      cells.push_back(parts.empty() ? runner::TextCell("")
                                    : runner::EstimateCell(human_studies::CrossValidatedEstimate(
                                          images, correlation)));
    }
    runner::AddRow(table_, set.name, cells);
    return scores;
  }

  void AddNotRun(const FeatureSet& set, const std::string& why) {
    std::vector cells(table_.columns_size(), runner::TextCell("not run"));
    for (int i = 0; ShowsPaper(set) && i < 3; ++i) {
      cells[i] =
          runner::NotRun((*set.published)[i], "Not run: " + why, i == 0 ? 3 : kErrorDecimals);
    }
    pb::Row& row = runner::AddRow(table_, set.name, cells);
    if (!ShowsPaper(set)) row.set_note("Not run: " + why);
  }

  void MarkLast(pb::Row::Kind kind) { table_.mutable_rows()->rbegin()->set_kind(kind); }

 private:
  bool ShowsPaper(const FeatureSet& set) const {
    return set.published && !options_.substitute.empty();
  }

  pb::Table& table_;
  const RatingModelOptions& options_;
  int jobs_;
};

runner::TableHead HeadOf(const human_studies::Study& study,
                         const human_studies::FeatureTable& features,
                         const RatingModelOptions& options) {
  const bool rated = !study.ratings.empty();
  const std::optional<runner::Method>& finder = options.features.axis_finder;
  return {.name = options.table,
          .title = absl::StrCat("Predicting the ", rated ? "ratings" : "votes", " of ",
                                study.dataset->info().name),
          .caption = absl::StrCat(
              rated ? absl::StrCat("The value is the mean rating, scaled to 0..1. The axis is ",
                                   finder ? "the best that " + finder->info.name + " finds. "
                                          : "the vertical centre line. ")
                    : absl::StrCat(features.targets.size(),
                                   " regions. The value is the votes over 50, and the classes "
                                   "start at 1, 5, 10 and 20 votes. "),
              "Five-fold cross-validation grouped by image; n counts images, and r is within "
              "folds. Intervals are widened to allow for the learners' variation. The first three "
              "columns are those of forests of ",
              options.trees,
              " trees, and errors are mean squares. A detector's row uses its own evidence alone."),
          .row_heading = "Features",
          .columns = {"Accuracy", "Error of the value", "Error of the class probabilities",
                      "r, forest", "r, ridge"}};
}

Estimate AddCeiling(pb::Table& table, const std::vector<human_studies::ImageRatings>& ratings) {
  const human_studies::ErrorFloor floor = human_studies::FloorOf(ratings);
  const Estimate limit = human_studies::NoiseCeiling(ratings, static_cast<int>(ratings.size()),
                                                     human_studies::Correlation::kPearson)
                             .limit;
  pb::Row& row = runner::AddRow(table, "Noise ceiling",
                                {runner::EstimateCell(floor.accuracy),
                                 runner::EstimateCell(floor.value_error, kErrorDecimals),
                                 runner::EstimateCell(floor.probability_error, kErrorDecimals),
                                 runner::EstimateCell(limit), runner::EstimateCell(limit)});
  row.set_kind(pb::Row::HUMAN);
  row.set_note(
      "How often another panel, drawn from the raters, has their class; the sampling variance of "
      "the mean and of the shares; and the correlation that a perfect model would reach.");
  return limit;
}

// A feature set with the better of its two learners.
struct Model {
  std::string name{};
  Statistic correlation{};
  Estimate estimate{};
};

Model BetterLearner(const std::string& set, const human_studies::RatingScores& scores, int images) {
  Model forest{set + ", forest", scores.forest_correlation,
               human_studies::CrossValidatedEstimate(images, scores.forest_correlation)};
  Model ridge{set + ", ridge", scores.ridge_correlation,
              human_studies::CrossValidatedEstimate(images, scores.ridge_correlation)};
  return ridge.estimate.value > forest.estimate.value ? std::move(ridge) : std::move(forest);
}

// The first model is the baseline.
BestModel AddModelLeads(pb::Experiment& section, const std::string& name,
                        const std::vector<Model>& models, int images) {
  pb::Table& table = runner::AddTable(
      section,
      {.name = name + "_lead",
       .title = "Lead over size, position and orientation alone",
       .caption =
           "Each feature set with its better learner. Differences are paired on the same images.",
       .row_heading = "Model",
       .columns = {"r", "Lead in r"}});
  runner::AddRow(table, models[0].name,
                 {runner::EstimateCell(models[0].estimate), runner::TextCell("")});
  BestModel best;
  for (size_t i = 1; i < models.size(); ++i) {
    const Estimate lead = human_studies::CrossValidatedEstimate(
        images, human_studies::Difference(models[i].correlation, models[0].correlation));
    runner::AddRow(table, models[i].name,
                   {runner::EstimateCell(models[i].estimate), runner::EstimateCell(lead)});
    if (i == 1 || models[i].estimate.value > best.correlation.value)
      best = {models[i].name, models[i].estimate, lead};
  }
  return best;
}

}  // namespace

absl::StatusOr<BestModel> AddRatingModels(Context& context, const human_studies::Study& study,
                                          const datasets::Dataset& images,
                                          const std::vector<human_studies::Audit>& audits,
                                          const RatingModelOptions& options) {
  const runner::WorkOptions& work = context.settings().work;
  const bool coarse = study.ratings.empty() || context.settings().size == Size::kSmoke;
  ASSIGN_OR_RETURN(const auto model, human_studies::semantic::SemanticModel::Open(
                                         coarse ? human_studies::kRegionOptions
                                                : human_studies::semantic::SemanticOptions{},
                                         work.cache));
  ASSIGN_OR_RETURN(const human_studies::FeatureTable features,
                   human_studies::MeasureFeatures(study, images, *model, options.features, work));
  pb::Table& table = runner::AddTable(context.section(), HeadOf(study, features, options));
  TableWriter writer(table, options, work.jobs);
  RETURN_IF_ERROR(writer.Add({"Majority class and mean value"}, features, images.size()).status());
  writer.MarkLast(pb::Row::BLIND);

  std::vector<Model> models;
  std::map<std::string, Statistic> accuracies;
  for (const FeatureSet& set : FeatureSets(features)) {
    const auto lacking = std::ranges::find_if(set.groups, [&](human_studies::FeatureGroup group) {
      return features.absent.contains(group);
    });
    if (lacking != set.groups.end()) {
      writer.AddNotRun(set, features.absent.at(*lacking));
      continue;
    }
    ASSIGN_OR_RETURN(const human_studies::RatingScores scores,
                     writer.Add(set, features, images.size()));
    models.push_back(BetterLearner(set.name, scores, images.size()));
    accuracies[set.name] = scores.accuracy;
  }
  for (const human_studies::Audit& audit : audits) {
    const FeatureSet own{audit.detector.name, {kEvidence}};
    const absl::Status status =
        writer.Add(own, human_studies::EvidenceFeatures(study, audit), audit.size()).status();
    if (!status.ok()) writer.AddNotRun(own, std::string(status.message()));
    if (audit.detector.blind) writer.MarkLast(pb::Row::BLIND);
  }
  BestModel best = AddModelLeads(context.section(), options.table, models, images.size());
  best.accuracies = std::move(accuracies);
  if (!study.ratings.empty())
    best.ceiling = AddCeiling(table, human_studies::RatingsOf(study, images));
  return best;
}

}  // namespace symbench::benchmark
