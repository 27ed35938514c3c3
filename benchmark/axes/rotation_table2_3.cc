#include "benchmark/axes/rotation_table2_3.h"

#include <algorithm>
#include <iterator>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/axes/classifiers.h"
#include "benchmark/axes/ponse_paper.h"
#include "benchmark/axes/roc.h"
#include "benchmark/findings.h"
#include "core/status_macros.h"
#include "detectors/recursive_wavelet/recursive_wavelet.h"
#include "detectors/recursive_wavelet/training.h"
#include "generators/ornaments/dataset.h"

namespace symbench {
namespace {

using recursive_wavelet::LabelledPair;
using recursive_wavelet::Mode;
using Pairs = std::vector<LabelledPair>;
using Scenes = std::vector<Pairs>;

constexpr char kSubstitute[] =
    "Generated scenes, axes checked against the pixels, and OpenCV's classifiers.";
constexpr int kMeetFeature = 7;
constexpr size_t kMostTrainingPairs = 6000;

// The pairs of each scene, from axes that were checked and from the paper's unchecked ones.
struct Part {
  Scenes checked{};
  Scenes unchecked{};
};

absl::StatusOr<Pairs> PairsOf(const Sample& sample, Mode mode) {
  ASSIGN_OR_RETURN(const cv::Mat pixels, sample.picture.Pixels());
  ASSIGN_OR_RETURN(const auto found, FindReflections(pixels, WaveletFinder(mode), mode));
  return LabelPairs(found, sample.truth, 0);
}

// Each part has a seed of its own, so no scene is in two.
absl::StatusOr<Part> MakePart(Workbench& bench, int number, int scenes) {
  ASSIGN_OR_RETURN(const DatasetPtr dataset,
                   OrnamentScenes({.seed = kOrnamentSeed + number}, scenes));
  Part part{Scenes(scenes), Scenes(scenes)};
  RETURN_IF_ERROR(
      ForEachItem("pairs of axes", scenes, bench.settings().work, [&](int i) -> absl::Status {
        ASSIGN_OR_RETURN(const Sample sample, dataset->Load(i));
        ASSIGN_OR_RETURN(part.checked[i], PairsOf(sample, Mode::kChecked));
        ASSIGN_OR_RETURN(part.unchecked[i], PairsOf(sample, Mode::kRepaired));
        return absl::OkStatus();
      }));
  return part;
}

// Evenly thinned to about kMostTrainingPairs.
Pairs Pooled(const Scenes& scenes) {
  Pairs all;
  for (const Pairs& pairs : scenes) std::ranges::copy(pairs, std::back_inserter(all));
  Pairs thinned;
  for (size_t i = 0; i < all.size(); i += 1 + all.size() / kMostTrainingPairs)
    thinned.push_back(all[i]);
  return thinned;
}

RocSummary Test(const PairScorer& score, const Scenes& scenes) {
  std::vector<ScoredCase> cases;
  for (int scene = 0; scene < std::ssize(scenes); ++scene) {
    for (const LabelledPair& pair : scenes[scene]) {
      cases.push_back({score(pair.features), pair.marks_centre, scene});
    }
  }
  return SummariseRoc(cases, std::ssize(scenes));
}

Scenes OnlyCrossing(Scenes scenes) {
  for (Pairs& pairs : scenes) {
    std::erase_if(pairs, [](const LabelledPair& pair) { return pair.features[kMeetFeature] == 0; });
  }
  return scenes;
}

std::vector<pb::Cell> Cells(const RocSummary& checked, const RocSummary& unchecked) {
  return {EstimateCell(checked.accuracy), EstimateCell(checked.auc),
          EstimateCell(unchecked.accuracy), EstimateCell(unchecked.auc)};
}

pb::Table& AddPairTable(pb::Experiment& findings, const std::string& name, const std::string& title,
                        const std::string& caption) {
  return AddTable(findings,
                  {name,
                   title,
                   caption + " n counts scenes.",
                   "Classifier",
                   {"Accuracy", "AUC", "Accuracy, unchecked axes", "AUC, unchecked axes"}});
}

void AddClassifiers(pb::Experiment& findings, const std::string& name, const std::string& title,
                    const std::vector<PairClassifier>& classifiers, const Part& training,
                    const Part& held_out) {
  pb::Table& table = AddPairTable(findings, name, title,
                                  absl::StrCat("Trained on the pairs of ", training.checked.size(),
                                               " scenes and scored on others."));
  pb::Figure& figure = AddFigure(findings, {.name = name + "_roc",
                                            .title = "ROC curves of " + title,
                                            .caption = "On pairs of checked axes.",
                                            .x_label = "False positive rate",
                                            .y_label = "True positive rate"});
  figure.set_log_x(true);  // On even scales every curve crowds the corner.
  for (const PairClassifier& classifier : classifiers) {
    const RocSummary checked = Test(classifier.train(Pooled(training.checked)), held_out.checked);
    std::vector<pb::Cell> cells =
        Cells(checked, Test(classifier.train(Pooled(training.unchecked)), held_out.unchecked));
    cells[0] = Comparable(cells[0], classifier.published_accuracy, kSubstitute);
    cells[1] = Comparable(cells[1], classifier.published_auc, kSubstitute);
    AddRow(table, classifier.name, cells);
    AddSeries(figure, classifier.name, checked.curve);
  }
}

Part Joined(Part first, const Part& second) {
  std::ranges::copy(second.checked, std::back_inserter(first.checked));
  std::ranges::copy(second.unchecked, std::back_inserter(first.unchecked));
  return first;
}

absl::Status AddShipped(Workbench& bench, const Part& scenes) {
  ASSIGN_OR_RETURN(const auto for_checked, recursive_wavelet::ShippedForest(Mode::kChecked));
  ASSIGN_OR_RETURN(const auto for_unchecked, recursive_wavelet::ShippedForest(Mode::kRepaired));
  pb::Experiment& findings = bench.findings();
  pb::Table& table = AddPairTable(findings, "shipped", "The shipped forests",
                                  "On all three parts, none of which they were trained on.");
  const RocSummary forest = Test(ScorerOf(for_checked), scenes.checked);
  AddRow(table, "Shipped forest", Cells(forest, Test(ScorerOf(for_unchecked), scenes.unchecked)));
  AddRow(table, "Shipped forest, on the pairs that cross",
         Cells(Test(ScorerOf(for_checked), OnlyCrossing(scenes.checked)),
               Test(ScorerOf(for_unchecked), OnlyCrossing(scenes.unchecked))));
  const PairScorer meet = [](const auto& features) { return features[kMeetFeature] - 0.5; };
  const RocSummary baseline = Test(meet, scenes.checked);
  AddRow(table, "Yes whenever the axes cross", Cells(baseline, Test(meet, scenes.unchecked)))
      .set_kind(pb::Row::BLIND);

  AddClaim(
      findings,
      "An accuracy of 0.97 and an AUC of 0.99 are within or below the shipped forest's intervals.",
      forest.accuracy.high >= 0.97 && forest.auc.high >= 0.99,
      absl::StrCat("Accuracy ", Describe(forest.accuracy), "; AUC ", Describe(forest.auc)));
  AddClaim(findings, "The shipped forest ranks pairs better than crossing alone does.",
           forest.auc.value > baseline.auc.value,
           "AUC of crossing alone " + Describe(baseline.auc));
  return absl::OkStatus();
}

absl::Status Run(Workbench& bench) {
  ASSIGN_OR_RETURN(const Part training, MakePart(bench, 1, bench.BySize(14, 35, 210)));
  ASSIGN_OR_RETURN(const Part validation, MakePart(bench, 2, bench.BySize(7, 21, 105)));
  ASSIGN_OR_RETURN(const Part test, MakePart(bench, 3, bench.BySize(7, 21, 105)));
  const Part both = Joined(training, validation);
  AddClassifiers(bench.findings(), "table2", "Table II", Table2Classifiers(), training, validation);
  AddClassifiers(bench.findings(), "table3", "Table III", Table3Classifiers(), both, test);
  bench.Note(
      "As in the paper, pairs that do not cross are included, and are easy. Unlike the paper, no "
      "turned copies of the positive pairs are added: they would differ from the negative ones by "
      "their slopes alone. rotation_centres scores what a user sees.");
  bench.Note(
      "OpenCV has no entropy splits, least leaf size or L1 SVM. Gini impurity, a least size to "
      "split and logistic regression with an L1 penalty stand in for them.");
  return AddShipped(bench, Joined(both, test));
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
          .run = Run};
}

}  // namespace symbench
