#include "benchmark/mirrored_scenes.h"

#include "absl/strings/str_cat.h"
#include "benchmark/findings.h"
#include "benchmark/wf1_findings.h"
#include "core/status_macros.h"
#include "generators/mirrored_scenes.h"

namespace symbench {
namespace {

// Not the generator's default, which tests and development use.
constexpr uint64_t kSeed = 2026;

absl::Status Run(Workbench& bench) {
  ASSIGN_OR_RETURN(const DatasetPtr dataset,
                   MirroredScenes({.seed = kSeed}, bench.BySize(30, 100, 500)));
  ASSIGN_OR_RETURN(const std::vector<Evaluation> evaluations,
                   bench.EvaluateAll(dataset, Wf1Metrics(),
                                     {.smoke_s = 3, .default_s = 20, .least_images = 10}));
  pb::Experiment& findings = bench.findings();
  pb::Table& table = AddTable(
      findings,
      {.name = "wf1",
       .title = "WF1",
       .caption = absl::StrCat("Scenes of 320x256 pixels from seed ", kSeed,
                               ", with one object or several. Every axis has weight 1."),
       .columns = {"wf1, one object", "wf1, several", "wf1", "wf1_calibrated", "wf1_segments"}});
  for (const Evaluation& evaluation : evaluations) {
    std::vector<pb::Cell> cells = SubsetCells(evaluation, "wf1", {"single", "multiple"});
    cells.push_back(EstimateCell(Summary(evaluation, "wf1_calibrated")));
    cells.push_back(EstimateCell(Summary(evaluation, "wf1_segments")));
    AddRow(table, evaluation.candidate.info, cells);
  }
  const Evaluation& prior = *FindEvaluation(evaluations, "label_prior");
  for (const char* name : {"loy", "wavelet_sym"}) {
    const Evaluation* evaluation = FindEvaluation(evaluations, name);
    if (evaluation == nullptr) continue;
    const Estimate lead = PairedDifference(*evaluation, prior, "wf1_calibrated");
    AddClaim(findings, absl::StrCat(name, " beats the blind label_prior in calibrated WF1."),
             lead.low > 0, "Lead " + Describe(lead));
  }
  const Estimate blind = Summary(prior, "wf1");
  AddClaim(findings, "Guessing does not pay here: label_prior stays under 0.2.", blind.high < 0.2,
           Describe(blind));
  AddWf1Comparison(findings, evaluations);
  return AddWf1Galleries(bench, evaluations);
}

}  // namespace

Experiment MirroredScenesExperiment() {
  return {.name = "mirrored_scenes",
          .title = "Mirrored scenes: axes known exactly",
          .summary =
              "Generated objects that are exactly mirror-symmetric, at any angle and place, in "
              "clutter. They test whether a detector finds axes, apart from people's "
              "preference for upright, central ones.",
          .run = Run};
}

}  // namespace symbench
