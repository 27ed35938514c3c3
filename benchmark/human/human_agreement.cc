#include <algorithm>

#include "benchmark/findings.h"
#include "benchmark/human/audit_findings.h"
#include "benchmark/human/experiments.h"
#include "benchmark/human/noise_ratings.h"
#include "benchmark/pix2per_paper.h"
#include "human_studies/audit/axis_agreement.h"
#include "runner/predictions_folder.h"

namespace symbench {
namespace {

// The default is that of pix2per_table2, whose predictions are then in the cache.
constexpr Budget kAxisBudget = {.smoke_s = 0.4, .default_s = 80, .least_images = 2};
constexpr Budget kRatingBudget = {.smoke_s = 0.2, .default_s = 4, .least_images = 3};

void AddClaims(pb::Experiment& findings, const Audit& maps) {
  const AxisAgreement agreement = AgreeOnAxes(maps);
  AddClaim(findings, "The evidence of the PIX2PER authors' ResNet-50 rises with people's votes.",
           agreement.correlation.low > 0, Describe(agreement.correlation));
  AddClaim(findings, "It finds more of the axes that many people see than of those that few do.",
           agreement.recall_by_votes.back().low > agreement.recall_by_votes.front().high,
           Describe(agreement.recall_by_votes.back()) + " against " +
               Describe(agreement.recall_by_votes.front()));
}

absl::Status Run(Workbench& bench) {
  ASSIGN_OR_RETURN(const Study study, OpenStudy("pix2per", bench.settings().data_folder));
  ASSIGN_OR_RETURN(std::vector<Audit> audits, AuditAll(bench, study.dataset, kAxisBudget));
  if (const auto folder = bench.DataFolder("pix2per-resnet50")) {
    ASSIGN_OR_RETURN(Candidate maps, OpenPredictionsFolder(*folder, study.dataset->info()));
    maps.info.name = "ResNet-50, authors' maps";
    const DatasetPtr images = FixedSample(study.dataset, bench.BySize(100, 400, 400));
    ASSIGN_OR_RETURN(audits.emplace_back(), AuditOn(bench, maps, images));
    if (images->size() >= 100) AddClaims(bench.findings(), audits.back());
  }
  ASSIGN_OR_RETURN(const std::optional<Study> rated, OpenNoiseRatings(bench));
  std::vector<Audit> on_ratings;
  if (rated) {
    ASSIGN_OR_RETURN(on_ratings, AuditAll(bench, RatedImages(*rated), kRatingBudget));
  }
  RETURN_IF_ERROR(AddAxisAudit(bench, study, audits, bench.BySize(1, 2, 2)));
  return rated ? AddRatingAudit(bench, *rated, on_ratings, 1) : absl::OkStatus();
}

}  // namespace

Experiment HumanAgreement() {
  return {
      .name = "human_agreement",
      .title = "How each detector differs from people",
      .summary =
          "Every detector against the votes of PIX2PER's participants and against ratings of noise "
          "patterns. A difference is put into words only where its 95 % interval excludes 0.",
      .needs = {Pix2perNeed()},
      .run = Run};
}

}  // namespace symbench
