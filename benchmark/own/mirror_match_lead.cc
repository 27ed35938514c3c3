#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"
#include "benchmark/findings.h"
#include "benchmark/own/experiments.h"
#include "benchmark/pix2per_paper.h"
#include "core/status_macros.h"
#include "datasets/pix2per.h"

namespace symbench {
namespace {

constexpr std::array kProtocols = {"wf1_calibrated", "wf1_segments", "dilation_f1"};

// Fewer images cannot tell the two own detectors apart.
constexpr int kLeastImagesForClaims = 200;

void AddLeads(pb::Experiment& findings, const Evaluation& own,
              const std::vector<Evaluation>& evaluations) {
  pb::Table& table = AddTable(
      findings,
      {.name = "leads",
       .title = absl::StrCat("The lead of ", own.name()),
       .caption =
           "Its score less the other detector's, on the images that both have, resampled in pairs.",
       .columns = {kProtocols.begin(), kProtocols.end()}});
  std::string narrowest;
  double least_low = 1;
  for (const Evaluation& other : evaluations) {
    if (&other == &own) continue;
    std::vector<pb::Cell> cells;
    for (const char* protocol : kProtocols) {
      const Estimate lead = PairedDifference(own, other, protocol);
      cells.push_back(EstimateCell(lead));
      if (!(lead.low < least_low)) continue;
      least_low = lead.low;
      narrowest =
          absl::StrCat("Narrowest: ", Describe(lead), " over ", other.name(), " by ", protocol);
    }
    AddRow(table, other.candidate.info, cells);
  }
  if (own.dataset->size() < kLeastImagesForClaims) return;
  AddClaim(findings,
           absl::StrCat(own.name(), " leads every other detector under all three protocols."),
           least_low > 0, narrowest);
}

absl::Status Run(Workbench& bench) {
  ASSIGN_OR_RETURN(const DatasetPtr dataset, OpenPix2per(*bench.DataFolder("pix2per")));
  const std::vector<std::string> metrics = {kProtocols.begin(), kProtocols.end()};
  ASSIGN_OR_RETURN(
      const std::vector<Evaluation> evaluations,
      bench.EvaluateAll(FixedSample(dataset, bench.BySize(30, dataset->size(), dataset->size())),
                        metrics, {.smoke_s = 1.5, .default_s = kPix2perBudgetS}));
  pb::Experiment& findings = bench.findings();
  pb::Table& table =
      AddTable(findings, {.name = "scores",
                          .title = "Three protocols",
                          .caption = "Trained detectors are scored out of fold. Dilation F1 is at "
                                     "each detector's best threshold.",
                          .columns = metrics});
  for (const Evaluation& evaluation : evaluations) {
    std::vector<pb::Cell> cells(kProtocols.size());
    std::ranges::transform(kProtocols, cells.begin(), [&](const char* protocol) {
      return EstimateCell(Summary(evaluation, protocol));
    });
    AddRow(table, evaluation.candidate.info, cells);
  }
  const Evaluation* fast = FindEvaluation(evaluations, "mirror_match_fast");
  if (fast != nullptr) {
    const Estimate lead =
        PairedDifference(*fast, *FindEvaluation(evaluations, "label_prior"), "wf1_segments");
    AddClaim(findings, "The segments of mirror_match_fast beat those of the blind label_prior.",
             lead.low > 0, "Lead " + Describe(lead));
  }
  if (const Evaluation* own = FindEvaluation(evaluations, "mirror_match"))
    AddLeads(findings, *own, evaluations);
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
          .run = Run};
}

}  // namespace symbench
