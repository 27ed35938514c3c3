#include <algorithm>
#include <array>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "benchmark/findings.h"
#include "benchmark/own/experiments.h"
#include "benchmark/pix2per/paper.h"
#include "core/status_macros.h"
#include "datasets/pix2per.h"
#include "runner/result_builders.h"

namespace symbench::benchmark {
namespace {

constexpr std::array kProtocols = {"wf1_calibrated", "wf1_segments", "dilation_f1"};

// At the smoke size this is the one table that has every detector, and so guards them all.
constexpr int kSmokeImages = 16;
constexpr Budget kLeadBudget = {.smoke_s = 8, .default_s = kPix2perBudgetS};

void AddDetectorLeads(pb::Experiment& section, const runner::Evaluation& own,
                      const std::vector<runner::Evaluation>& evaluations) {
  pb::Table& table = runner::AddTable(
      section,
      {.name = "leads",
       .title = absl::StrCat("The lead of ", own.name()),
       .caption =
           "Its score less the other detector's, on the images that both have, resampled in pairs.",
       .columns = {kProtocols.begin(), kProtocols.end()}});
  FindingTest narrowest = {
      .statement =
          absl::StrCat(own.name(), " leads every other detector under all three protocols."),
      .effect = {.low = HUGE_VAL},
      .note = "That is its narrowest lead."};
  for (const runner::Evaluation& other : evaluations) {
    if (&other == &own) continue;
    std::vector<pb::Cell> cells;
    for (const char* protocol : kProtocols) {
      const Estimate lead = runner::PairedDifference(own, other, protocol);
      cells.push_back(runner::EstimateCell(lead));
      if (!(lead.low < narrowest.effect.low)) continue;
      narrowest.effect = lead;
      narrowest.measure = absl::StrCat(protocol, " less that of ", other.name());
    }
    runner::AddRow(table, other.method.info, cells);
  }

  AddFinding(section, narrowest);
}

absl::Status RunMirrorMatchLead(Context& context) {
  ASSIGN_OR_RETURN(const datasets::DatasetPtr dataset,
                   datasets::OpenPix2per(*context.DataFolder("pix2per")));
  const std::vector<std::string> metrics = {kProtocols.begin(), kProtocols.end()};
  ASSIGN_OR_RETURN(
      const std::vector<runner::Evaluation> evaluations,
      context.EvaluateAll(context.Sample(dataset, kSmokeImages), metrics, kLeadBudget));
  pb::Experiment& section = context.section();
  pb::Table& table = runner::AddTable(
      section, {.name = "scores",
                .title = "Three protocols",
                .caption = "Trained detectors are scored out of fold. Dilation F1 is at "
                           "each detector's best threshold.",
                .columns = metrics});
  for (const runner::Evaluation& evaluation : evaluations) {
    std::vector<pb::Cell> cells(kProtocols.size());
    std::ranges::transform(kProtocols, cells.begin(), [&](const char* protocol) {
      return runner::EstimateCell(runner::Summary(evaluation, protocol));
    });
    runner::AddRow(table, evaluation.method.info, cells);
  }
  const runner::Evaluation* fast = runner::FindEvaluation(evaluations, "mirror_match_fast");
  if (fast != nullptr) {
    const Estimate lead = runner::PairedDifference(
        *fast, *runner::FindEvaluation(evaluations, "label_prior"), "wf1_segments");
    runner::AddClaim(section,
                     "The segments of mirror_match_fast beat those of the blind label_prior.",
                     lead.low > 0, "Lead " + runner::Describe(lead));
  }
  if (const runner::Evaluation* own = runner::FindEvaluation(evaluations, "mirror_match"))
    AddDetectorLeads(section, *own, evaluations);
  return absl::OkStatus();
}

}  // namespace

Experiment MirrorMatchLead() {
  return {.name = "mirror_match_lead",
          .title = "mirror_match against every other detector",
          .summary =
              "The official WF1 favours wide, bright bands. Here our own detector meets the others "
              "on PIX2PER under three protocols that do not.",
          .needs = {Pix2perNeed()},
          .run = RunMirrorMatchLead};
}

}  // namespace symbench::benchmark
