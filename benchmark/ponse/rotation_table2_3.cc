
#include <algorithm>
#include <iterator>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/findings.h"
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

constexpr char kGeneratedPairs[] = "Generated scenes, and OpenCV's classifiers.";
constexpr int kMeetFeature = 7;
constexpr size_t kMaxTrainingPairs = 6000;
// The paper has 720, which would leave almost no negative pair among those that are trained on.
constexpr int kRotatedCopies = 15;

// The pairs of each scene, from axes that were checked and from the paper's unchecked ones.
struct PairsPart {
  Scenes checked{};
  Scenes unchecked{};
  Scenes augmented{};  // The unchecked ones, and rotated copies of those that mark a centre.
};

absl::StatusOr<detectors::recursive_wavelet::Reflections> AxesOf(const datasets::Sample& sample,
                                                                 Mode mode) {
  ASSIGN_OR_RETURN(const cv::Mat pixels, sample.image.Pixels());
  return detectors::recursive_wavelet::FindReflections(
      pixels, detectors::recursive_wavelet::WaveletFinder(mode), mode);
}

ScenePairs Augmented(const detectors::recursive_wavelet::Reflections& axes, const Truth& truth) {
  ScenePairs pairs;
  // Each pair is followed by its copies.
  for (int i = 0; const LabelledPair& pair : LabelPairs(axes, truth, kRotatedCopies)) {
    if (i++ % (kRotatedCopies + 1) == 0 || pair.marks_centre) pairs.push_back(pair);
  }
  return pairs;
}

// Each part has a seed of its own, so no scene is in two.
absl::StatusOr<PairsPart> MakePart(Context& context, int number, int scenes) {
  ASSIGN_OR_RETURN(const datasets::DatasetPtr dataset,
                   generators::OrnamentScenes({.seed = kOrnamentSeed + number}, scenes));
  PairsPart part{Scenes(scenes), Scenes(scenes), Scenes(scenes)};
  RETURN_IF_ERROR(runner::ForEachItem(
      "pairs of axes", scenes, context.settings().work, [&](int i) -> absl::Status {
        ASSIGN_OR_RETURN(const datasets::Sample sample, dataset->Load(i));
        ASSIGN_OR_RETURN(const auto checked, AxesOf(sample, Mode::kChecked));
        ASSIGN_OR_RETURN(const auto unchecked, AxesOf(sample, Mode::kRepaired));
        part.checked[i] = LabelPairs(checked, sample.truth, 0);
        part.unchecked[i] = LabelPairs(unchecked, sample.truth, 0);
        part.augmented[i] = Augmented(unchecked, sample.truth);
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
          runner::EstimateCell(unchecked.accuracy), runner::EstimateCell(unchecked.auc),
          runner::EstimateCell(unchecked.balanced_accuracy)};
}

pb::Table& AddPairTable(pb::Experiment& section, const std::string& name, const std::string& title,
                        const std::string& caption) {
  return runner::AddTable(section, {name,
                                    title,
                                    caption + " n counts scenes. Unchecked axes are the paper's "
                                              "method; the first two columns are ours.",
                                    "Classifier",
                                    {"Accuracy", "AUC", "Accuracy, unchecked axes",
                                     "AUC, unchecked axes", "Balanced accuracy, unchecked axes"}});
}

// Gives the scores of each on unchecked axes.
std::vector<RocSummary> AddClassifiers(pb::Experiment& section, const std::string& name,
                                       const std::string& title,
                                       const std::vector<PairClassifier>& classifiers,
                                       const PairsPart& training, const PairsPart& held_out) {
  pb::Table& table = AddPairTable(section, name, title,
                                  absl::StrCat("Trained on the pairs of ", training.checked.size(),
                                               " scenes and scored on others."));
  pb::Figure& figure = runner::AddFigure(section, {.name = name + "_roc",
                                                   .title = "ROC curves of " + title,
                                                   .caption = "On pairs of unchecked axes.",
                                                   .x_label = "False positive rate",
                                                   .y_label = "True positive rate"});
  figure.set_log_x(true);  // On even scales every curve crowds the corner.
  std::vector<RocSummary> scores;
  for (const PairClassifier& classifier : classifiers) {
    const RocSummary checked = Test(classifier.train(Pooled(training.checked)), held_out.checked);
    const RocSummary& unchecked =
        scores.emplace_back(Test(classifier.train(Pooled(training.unchecked)), held_out.unchecked));
    std::vector<pb::Cell> cells = ClassifierCells(checked, unchecked);
    cells[2] = runner::Comparable(cells[2], classifier.published_accuracy, kGeneratedPairs);
    cells[3] = runner::Comparable(cells[3], classifier.published_auc, kGeneratedPairs);
    runner::AddRow(table, classifier.name, cells);
    runner::AddSeries(figure, classifier.name, unchecked.curve);
  }
  return scores;
}

// `scores` are those of Table III, whose first is the paper's forest and whose last two are linear.
void AddForestFinding(pb::Experiment& section, const std::vector<RocSummary>& scores) {
  const auto lead = [&](std::span<const int> scenes) {
    return scores[0].auc_of_scenes(scenes) -
           std::max(scores[2].auc_of_scenes(scenes), scores[3].auc_of_scenes(scenes));
  };
  AddFinding(section,
             {.statement = "A forest is the best classifier of pairs.",
              .measure = "Its AUC on unchecked axes less that of the better linear classifier",
              .effect = Bootstrap(scores[0].auc.n, lead),
              .note = kGeneratedPairs});
}

PairsPart Joined(PairsPart first, const PairsPart& second) {
  std::ranges::copy(second.checked, std::back_inserter(first.checked));
  std::ranges::copy(second.unchecked, std::back_inserter(first.unchecked));
  std::ranges::copy(second.augmented, std::back_inserter(first.augmented));
  return first;
}

void AddAugmented(pb::Experiment& section, const PairsPart& training, const PairsPart& test) {
  pb::Table& table = runner::AddTable(
      section, {.name = "augmented",
                .title = "The paper's augmentation",
                .caption = absl::StrCat(
                    "The forest of Table III, trained on unchecked axes with ", kRotatedCopies,
                    " rotated copies of each pair that marks a centre and none of the others. The "
                    "paper scores such copies too, though they differ from the negative pairs by "
                    "their slopes alone. n counts scenes."),
                .row_heading = "Scored on",
                .columns = {"Accuracy", "AUC", "Balanced accuracy"}});
  const PairScorer forest = Table3Classifiers()[0].train(Pooled(training.augmented));
  for (const auto& [label, scenes] :
       {std::pair("Pairs and copies, as in the paper", &test.augmented),
        std::pair("Pairs as they are found", &test.unchecked)}) {
    const RocSummary scores = Test(forest, *scenes);
    runner::AddRow(table, label,
                   {runner::EstimateCell(scores.accuracy), runner::EstimateCell(scores.auc),
                    runner::EstimateCell(scores.balanced_accuracy)});
  }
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

  runner::AddClaim(section, "The shipped forest ranks pairs better than crossing alone does.",
                   forest.auc.value > baseline.auc.value,
                   "AUC of crossing alone " + runner::Describe(baseline.auc));
  return absl::OkStatus();
}

absl::Status RunRotationTable2And3(Context& context) {
  ASSIGN_OR_RETURN(const PairsPart training, MakePart(context, 1, context.BySize(14, 35, 210)));
  ASSIGN_OR_RETURN(const PairsPart validation,
                   MakePart(context, 2, context.BySize(kMinImages, 21, 105)));
  ASSIGN_OR_RETURN(const PairsPart test, MakePart(context, 3, context.BySize(kMinImages, 21, 105)));
  const PairsPart both = Joined(training, validation);
  AddClassifiers(context.section(), "table2", "Table II", Table2Classifiers(), training,
                 validation);
  AddForestFinding(context.section(), AddClassifiers(context.section(), "table3", "Table III",
                                                     Table3Classifiers(), both, test));
  AddAugmented(context.section(), both, test);
  context.Note(
      "As in the paper, pairs that do not cross are included, and are easy. Only the table of its "
      "augmentation has rotated copies. rotation_centres scores what a user sees.");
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
