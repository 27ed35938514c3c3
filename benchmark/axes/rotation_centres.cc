#include "benchmark/axes/rotation_centres.h"

#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/axes/curves.h"
#include "benchmark/axes/ponse_paper.h"
#include "benchmark/findings.h"
#include "core/status_macros.h"
#include "generators/ornaments/dataset.h"

namespace symbench {
namespace {

constexpr char kRecursive[] = "recursive_wavelet";
constexpr char kRecall[] = "recall_centres";

// The blind baseline: the middle of the picture.
class Middle : public Detector {
  absl::StatusOr<Prediction> Detect(const Query& query) const override {
    return Prediction{.centres = {{Frame(query.size).br() / 2}}};
  }
};

// The paper's two methods, which the default mode of recursive_wavelet goes beyond.
absl::StatusOr<std::vector<Candidate>> FurtherCandidates(Workbench& bench) {
  std::vector<Candidate> candidates;
  if (std::ranges::count(bench.Detectors(), kRecursive, &DetectorInfo::name) > 0) {
    for (const char* rotation : {"forest", "rule"}) {
      ASSIGN_OR_RETURN(
          Candidate candidate,
          MakeCandidate(kRecursive, {.settings = {{"mode", "faithful"}, {"rotation", rotation}}}));
      absl::StrAppend(&candidate.info.name, ", faithful ", rotation);
      candidates.push_back(std::move(candidate));
    }
  }
  candidates.push_back({{.name = "middle of the picture", .reads_pixels = false, .blind = true},
                        "v1",
                        std::make_shared<Middle>(),
                        1});
  return candidates;
}

absl::StatusOr<std::vector<Evaluation>> EvaluateEvery(Workbench& bench, const DatasetPtr& dataset) {
  const std::vector<std::string> metrics = {"centres", "centres_wide"};
  const Budget budget{.smoke_s = 2.5, .default_s = 8, .least_images = 3};
  ASSIGN_OR_RETURN(std::vector<Evaluation> evaluations,
                   bench.EvaluateAll(dataset, metrics, budget));
  ASSIGN_OR_RETURN(const std::vector<Candidate> further, FurtherCandidates(bench));
  for (const Candidate& candidate : further) {
    const int count = bench.SampleSize(candidate.info, {1, 4, 3}, dataset->size());
    ASSIGN_OR_RETURN(evaluations.emplace_back(),
                     bench.Evaluate(candidate, FixedSample(dataset, count), metrics));
  }
  return evaluations;
}

// Each column is a measure and a subset; an empty subset means all images.
void AddScores(pb::Experiment& findings, const TableHead& head,
               const std::vector<Evaluation>& evaluations,
               const std::vector<std::pair<std::string, std::string>>& columns) {
  pb::Table& table = AddTable(findings, head);
  for (const Evaluation& evaluation : evaluations) {
    std::vector<pb::Cell> cells;
    cells.reserve(columns.size());
    for (const auto& [measure, subset] : columns)
      cells.push_back(EstimateCell(Summary(evaluation, measure, subset)));
    AddRow(table, evaluation.candidate.info, cells);
  }
}

absl::StatusOr<std::vector<Evaluation>> AddSet(Workbench& bench, const OrnamentSetOptions& options,
                                               int count, const std::string& title) {
  ASSIGN_OR_RETURN(const DatasetPtr dataset, OrnamentScenes(options, count));
  ASSIGN_OR_RETURN(std::vector<Evaluation> evaluations, EvaluateEvery(bench, dataset));
  const std::string& name = dataset->info().name;
  AddScores(bench.findings(),
            {.name = name,
             .title = title,
             .caption =
                 "Up to ten centres a picture, right within 2.5 % of its shorter side (wide: 5 %). "
                 "Pictures without a centre are included. Max-F1 has one threshold on the raw "
                 "scores. Radius and order are the shares right among the hits that state them.",
             .columns = {"Precision", "Recall", "Max-F1", "Max-F1, wide", "Radius", "Order"}},
            evaluations,
            {{"precision_centres", ""},
             {kRecall, ""},
             {"max_f1_raw_centres", ""},
             {"max_f1_raw_centres_wide", ""},
             {"radius_centres", ""},
             {"order_centres", ""}});

  TableHead head{.name = name + "_by_kind",
                 .title = title + ": recall by kind",
                 .caption = "n counts the pictures of each kind."};
  std::vector<std::pair<std::string, std::string>> columns;
  for (const OrnamentKind kind : options.kinds) {
    if (kind == OrnamentKind::kCrossing || kind == OrnamentKind::kNone) continue;
    columns.emplace_back(kRecall,
                         head.columns.emplace_back(kOrnamentKindNames[static_cast<int>(kind)]));
  }
  AddScores(bench.findings(), head, evaluations, columns);
  AddPrecisionRecall(bench.findings(), name + "_curves", title + ": precision and recall",
                     evaluations, "pr_raw_centres", "max_f1_raw_centres");
  return evaluations;
}

absl::Status AddPhotoRosettes(Workbench& bench, const std::filesystem::path& photos) {
  ASSIGN_OR_RETURN(const std::vector<Evaluation> evaluations,
                   AddSet(bench,
                          {{OrnamentKind::kDihedral, OrnamentKind::kCyclic, OrnamentKind::kNone},
                           photos,
                           kOrnamentSeed},
                          bench.BySize(15, 60, 210), "Rosettes cut from photographs"));
  bench.Note(
      "A photograph may hold a round object of its own, which then counts as a false alarm.");
  if (FindEvaluation(evaluations, kRecursive) == nullptr) return absl::OkStatus();
  const Evaluation& best =
      *std::ranges::max_element(evaluations, {}, [](const Evaluation& evaluation) {
        return std::max(0.0, Summary(evaluation, kRecall).value);
      });
  const Estimate recall = Summary(best, kRecall);
  AddClaim(bench.findings(),
           "The best detector finds 90 % of the centres of rosettes cut from photographs.",
           recall.value >= 0.9, absl::StrCat(best.name(), ": ", Describe(recall)));
  return absl::OkStatus();
}

absl::Status Run(Workbench& bench) {
  ASSIGN_OR_RETURN(
      const std::vector<Evaluation> evaluations,
      AddSet(bench, {.seed = kOrnamentSeed}, bench.BySize(14, 70, 210), "Painted ornaments"));
  if (const Evaluation* checked = FindEvaluation(evaluations, kRecursive)) {
    const Estimate precision = Summary(*checked, "precision_centres");
    AddClaim(bench.findings(),
             "Nine in ten of the centres that recursive_wavelet reports are true.",
             precision.value >= 0.9, Describe(precision));
  }
  if (const auto photos = bench.DataFolder("photos")) return AddPhotoRosettes(bench, *photos);
  bench.Note("Put any photographs in photos/ in the data folder to add rosettes cut from them.");
  return absl::OkStatus();
}

}  // namespace

Experiment RotationCentresExperiment() {
  return {.name = "rotation_centres",
          .title = "Centres of rotation in whole pictures",
          .summary =
              "Ponse et al. score pairs of axes. This scores the centres that a user is given, in "
              "generated rosettes, friezes and wallpapers, and in pictures that have none.",
          .run = Run};
}

}  // namespace symbench
