
#include <algorithm>
#include <iterator>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/ponse/classifiers.h"
#include "benchmark/ponse/experiments.h"
#include "benchmark/ponse/paper.h"
#include "benchmark/ponse/roc.h"
#include "core/status_macros.h"
#include "detectors/recursive_wavelet/recursive_wavelet.h"
#include "detectors/recursive_wavelet/training.h"
#include "generators/ornaments/dataset.h"
#include "runner/result_builders.h"

namespace symbench::benchmark {
namespace {

using detectors::recursive_wavelet::LabelledPair;
using detectors::recursive_wavelet::Mode;
using ScenePairs = std::vector<detectors::recursive_wavelet::LabelledPair>;
using Scenes = std::vector<ScenePairs>;

constexpr char kGeneratedPairs[] =
    "Generated scenes, axes checked against the pixels, and OpenCV's classifiers.";
constexpr int kMeetFeature = 7;
constexpr size_t kMaxTrainingPairs = 6000;

// The pairs of each scene, from axes that were checked and from the paper's unchecked ones.
struct PairsPart {
  Scenes checked{};
  Scenes unchecked{};
};

absl::StatusOr<ScenePairs> PairsOf(const datasets::Sample& sample,
                                   detectors::recursive_wavelet::Mode mode) {
  ASSIGN_OR_RETURN(const cv::Mat pixels, sample.image.Pixels());
  ASSIGN_OR_RETURN(const auto found,
                   detectors::recursive_wavelet::FindReflections(
                       pixels, detectors::recursive_wavelet::WaveletFinder(mode), mode));
  return detectors::recursive_wavelet::LabelPairs(found, sample.truth, 0);
}

// Each part has a seed of its own, so no scene is in two.
absl::StatusOr<PairsPart> MakePart(Context& context, int number, int scenes) {
  ASSIGN_OR_RETURN(const datasets::DatasetPtr dataset,
                   generators::OrnamentScenes({.seed = kOrnamentSeed + number}, scenes));
  PairsPart part{Scenes(scenes), Scenes(scenes)};
  RETURN_IF_ERROR(runner::ForEachItem(
      "pairs of axes", scenes, context.settings().work, [&](int i) -> absl::Status {
        ASSIGN_OR_RETURN(const datasets::Sample sample, dataset->Load(i));
        ASSIGN_OR_RETURN(part.checked[i],
                         PairsOf(sample, detectors::recursive_wavelet::Mode::kChecked));
        ASSIGN_OR_RETURN(part.unchecked[i],
                         PairsOf(sample, detectors::recursive_wavelet::Mode::kRepaired));
        return absl::OkStatus();
      }));
  return part;
}

// Evenly thinned to about kMaxTrainingPairs.
Pairs Pooled(const Scenes& scenes) {
  ScenePairs all;
  for (const ScenePairs& pairs : scenes) std::ranges::copy(pairs, std::back_inserter(all));
  ScenePairs thinned;
  for (size_t i = 0; i < all.size(); i += 1 + all.size() / kMaxTrainingPairs)
    thinned.push_back(all[i]);
  return thinned;
}

RocSummary Test(const PairScorer& score, const Scenes& scenes) {
  std::vector<ScoredCase> cases;
  for (int scene = 0; scene < std::ssize(scenes); ++scene) {
    for (const detectors::recursive_wavelet::LabelledPair& pair : scenes[scene]) {
      cases.push_back({score(pair.features), pair.marks_centre, scene});
    }
  }
  return SummariseRoc(cases, std::ssize(scenes));
}

Scenes OnlyCrossing(Scenes scenes) {
  for (ScenePairs& pairs : scenes) {
    std::erase_if(pairs, [](const detectors::recursive_wavelet::LabelledPair& pair) {
      return pair.features[kMeetFeature] == 0;
    });
  }
  return scenes;
}

std::vector<pb::Cell> ClassifierCells(const RocSummary& checked, const RocSummary& unchecked) {
  return {runner::EstimateCell(checked.accuracy), runner::EstimateCell(checked.auc),
          runner::EstimateCell(unchecked.accuracy), runner::EstimateCell(unchecked.auc)};
}

pb::Table& AddPairTable(pb::Experiment& section, const std::string& name, const std::string& title,
                        const std::string& caption) {
  return runner::AddTable(section,
                          {name,
                           title,
                           caption + " n counts scenes.",
                           "Classifier",
                           {"Accuracy", "AUC", "Accuracy, unchecked axes", "AUC, unchecked axes"}});
}

void AddClassifiers(pb::Experiment& section, const std::string& name, const std::string& title,
                    const std::vector<PairClassifier>& classifiers, const PairsPart& training,
                    const PairsPart& held_out) {
  pb::Table& table = AddPairTable(section, name, title,
                                  absl::StrCat("Trained on the pairs of ", training.checked.size(),
                                               " scenes and scored on others."));
  pb::Figure& figure = runner::AddFigure(section, {.name = name + "_roc",
                                                   .title = "ROC curves of " + title,
                                                   .caption = "On pairs of checked axes.",
                                                   .x_label = "False positive rate",
                                                   .y_label = "True positive rate"});
  figure.set_log_x(true);  // On even scales every curve crowds the corner.
  for (const PairClassifier& classifier : classifiers) {
    const RocSummary checked = Test(classifier.train(Pooled(training.checked)), held_out.checked);
    std::vector<pb::Cell> cells = ClassifierCells(
        checked, Test(classifier.train(Pooled(training.unchecked)), held_out.unchecked));
    cells[0] = runner::Comparable(cells[0], classifier.published_accuracy, kGeneratedPairs);
    cells[1] = runner::Comparable(cells[1], classifier.published_auc, kGeneratedPairs);
    runner::AddRow(table, classifier.name, cells);
    runner::AddSeries(figure, classifier.name, checked.curve);
  }
}

PairsPart Joined(PairsPart first, const PairsPart& second) {
  std::ranges::copy(second.checked, std::back_inserter(first.checked));
  std::ranges::copy(second.unchecked, std::back_inserter(first.unchecked));
  return first;
}

absl::Status AddShipped(Context& context, const PairsPart& scenes) {
  ASSIGN_OR_RETURN(const auto for_checked, detectors::recursive_wavelet::ShippedForest(
                                               detectors::recursive_wavelet::Mode::kChecked));
  ASSIGN_OR_RETURN(const auto for_unchecked, detectors::recursive_wavelet::ShippedForest(
                                                 detectors::recursive_wavelet::Mode::kRepaired));
  pb::Experiment& section = context.section();
  pb::Table& table = AddPairTable(section, "shipped", "The shipped forests",
                                  "On all three parts, none of which they were trained on.");
  const RocSummary forest = Test(ScorerOf(for_checked), scenes.checked);
  runner::AddRow(table, "Shipped forest",
                 ClassifierCells(forest, Test(ScorerOf(for_unchecked), scenes.unchecked)));
  runner::AddRow(table, "Shipped forest, on the pairs that cross",
                 ClassifierCells(Test(ScorerOf(for_checked), OnlyCrossing(scenes.checked)),
                                 Test(ScorerOf(for_unchecked), OnlyCrossing(scenes.unchecked))));
  const PairScorer meet = [](const auto& features) { return features[kMeetFeature] - 0.5; };
  const RocSummary baseline = Test(meet, scenes.checked);
  runner::AddRow(table, "Yes whenever the axes cross",
                 ClassifierCells(baseline, Test(meet, scenes.unchecked)))
      .set_kind(pb::Row::BLIND);

  runner::AddClaim(
      section,
      "An accuracy of 0.97 and an AUC of 0.99 are within or below the shipped forest's intervals.",
      forest.accuracy.high >= 0.97 && forest.auc.high >= 0.99,
      absl::StrCat("Accuracy ", runner::Describe(forest.accuracy), "; AUC ",
                   runner::Describe(forest.auc)));
  runner::AddClaim(section, "The shipped forest ranks pairs better than crossing alone does.",
                   forest.auc.value > baseline.auc.value,
                   "AUC of crossing alone " + runner::Describe(baseline.auc));
  return absl::OkStatus();
}

absl::Status RunRotationTable2And3(Context& context) {
  ASSIGN_OR_RETURN(const PairsPart training, MakePart(context, 1, context.BySize(14, 35, 210)));
  ASSIGN_OR_RETURN(const PairsPart validation, MakePart(context, 2, context.BySize(7, 21, 105)));
  ASSIGN_OR_RETURN(const PairsPart test, MakePart(context, 3, context.BySize(7, 21, 105)));
  const PairsPart both = Joined(training, validation);
  AddClassifiers(context.section(), "table2", "Table II", Table2Classifiers(), training,
                 validation);
  AddClassifiers(context.section(), "table3", "Table III", Table3Classifiers(), both, test);
  context.Note(
      "As in the paper, pairs that do not cross are included, and are easy. Unlike the paper, no "
      "rotated copies of the positive pairs are added: they would differ from the negative ones by "
      "their slopes alone. rotation_centres scores what a user sees.");
  context.Note(
      "OpenCV has no entropy splits, least leaf size or L1 SVM. Gini impurity, a least size to "
      "split and logistic regression with an L1 penalty stand in for them.");
  return AddShipped(context, Joined(both, test));
}

}  // namespace

Experiment RotationTable2And3() {
  return {.name = "rotation_table2_3",
          .title = "Ponse et al., Tables II and III: which pairs of axes mark a centre",
          .summary =
              "Classifiers on twelve features of a pair of detected axes, in generated ornaments "
              "that are split by scene. The axes are those of recursive_wavelet, after its check "
              "against the pixels and, as in the paper, without it.",
          .citation = kPonseCitation,
          .run = RunRotationTable2And3};
}

}  // namespace symbench::benchmark
