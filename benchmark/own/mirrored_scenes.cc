
#include "generators/mirrored_scenes.h"
#include "absl/strings/str_cat.h"
#include "benchmark/own/experiments.h"
#include "benchmark/pix2per/wf1_tables.h"
#include "core/status_macros.h"
#include "runner/result_builders.h"

namespace symbench::benchmark {
namespace {

// Not the generator's default, which tests and development use.
constexpr uint64_t kMirroredScenesSeed = 2026;

absl::Status RunMirroredScenes(Context& context) {
  ASSIGN_OR_RETURN(
      const datasets::DatasetPtr dataset,
      generators::MirroredScenes({.seed = kMirroredScenesSeed}, context.BySize(30, 60, 500)));
  ASSIGN_OR_RETURN(
      const std::vector<runner::Evaluation> evaluations,
      context.EvaluateAll(dataset, metrics::Wf1Metrics(), {.smoke_s = 3.5, .default_s = 25}));
  pb::Experiment& section = context.section();
  pb::Table& table = runner::AddTable(
      section,
      {.name = "wf1",
       .title = "WF1",
       .caption = absl::StrCat("Scenes of 320x256 pixels from seed ", kMirroredScenesSeed,
                               ", with one object or several. Every axis has weight 1."),
       .columns = {"wf1, one object", "wf1, several", "wf1", "wf1_calibrated", "wf1_segments"}});
  for (const runner::Evaluation& evaluation : evaluations) {
    std::vector<pb::Cell> cells = SubsetCells(evaluation, "wf1", {"single", "multiple"});
    cells.push_back(runner::EstimateCell(runner::Summary(evaluation, "wf1_calibrated")));
    cells.push_back(runner::EstimateCell(runner::Summary(evaluation, "wf1_segments")));
    runner::AddRow(table, evaluation.method.info, cells);
  }
  const runner::Evaluation& prior = *runner::FindEvaluation(evaluations, "label_prior");
  for (const char* name : {"loy", "wavelet_sym"}) {
    const runner::Evaluation* evaluation = runner::FindEvaluation(evaluations, name);
    if (evaluation == nullptr) continue;
    const Estimate lead = runner::PairedDifference(*evaluation, prior, "wf1_calibrated");
    runner::AddClaim(section, absl::StrCat(name, " beats the blind label_prior in calibrated WF1."),
                     lead.low > 0, "Lead " + runner::Describe(lead));
  }
  const Estimate blind = runner::Summary(prior, "wf1");
  runner::AddClaim(section, "Guessing does not pay here: label_prior stays under 0.2.",
                   blind.high < 0.2, runner::Describe(blind));
  AddWf1Comparison(section, evaluations);
  return AddWf1Galleries(context, evaluations);
}

}  // namespace

Experiment MirroredScenesExperiment() {
  return {.name = "mirrored_scenes",
          .title = "Mirrored scenes: axes known exactly",
          .summary =
              "Generated objects that are exactly mirror-symmetric, at any angle and place, in "
              "clutter. They test whether a detector finds axes, apart from people's "
              "preference for vertical, central ones.",
          .run = RunMirroredScenes};
}

}  // namespace symbench::benchmark
