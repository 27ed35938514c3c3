#include <algorithm>

#include "benchmark/own/audit_tables.h"
#include "benchmark/own/experiments.h"
#include "benchmark/own/noise_ratings.h"
#include "benchmark/pix2per/paper.h"
#include "human_studies/audit/axis_agreement.h"
#include "runner/predictions_folder.h"
#include "runner/result_builders.h"

namespace symbench::benchmark {
namespace {

// The default is that of pix2per_table2, whose predictions are then in the cache.
constexpr Budget kAxisBudget = {.smoke_s = 4.5, .default_s = kPix2perBudgetS};
constexpr Budget kRatingBudget = {.smoke_s = 2, .default_s = 8};

void AddAgreementClaims(pb::Experiment& section, const human_studies::Audit& maps) {
  const human_studies::AxisAgreement agreement = human_studies::AgreeOnAxes(maps);
  runner::AddClaim(section,
                   "The evidence of the PIX2PER authors' ResNet-50 rises with people's votes.",
                   agreement.correlation.low > 0, runner::Describe(agreement.correlation));
  runner::AddClaim(section,
                   "It finds more of the axes that many people see than of those that few do.",
                   agreement.recall_by_votes.back().low > agreement.recall_by_votes.front().high,
                   runner::Describe(agreement.recall_by_votes.back()) + " against " +
                       runner::Describe(agreement.recall_by_votes.front()));
}

absl::Status RunHumanAgreement(Context& context) {
  ASSIGN_OR_RETURN(const human_studies::Study study,
                   human_studies::OpenStudy("pix2per", context.settings().data_folder));
  const datasets::DatasetPtr images = context.Sample(study.dataset, 100);
  ASSIGN_OR_RETURN(std::vector<human_studies::Audit> audits,
                   AuditAll(context, images, kAxisBudget));
  if (const auto folder = context.DataFolder("pix2per-resnet50")) {
    ASSIGN_OR_RETURN(runner::Method maps,
                     runner::OpenPredictionsFolder(*folder, study.dataset->info()));
    maps.info.name = "ResNet-50, authors' maps";

    ASSIGN_OR_RETURN(audits.emplace_back(), AuditOn(context, maps, images));
    if (images->size() >= 100) AddAgreementClaims(context.section(), audits.back());
  }
  ASSIGN_OR_RETURN(const std::optional<human_studies::Study> rated, OpenNoiseRatings(context));
  std::vector<human_studies::Audit> on_ratings;
  if (rated) {
    ASSIGN_OR_RETURN(on_ratings,
                     AuditAll(context, human_studies::RatedImages(*rated), kRatingBudget));
  }
  RETURN_IF_ERROR(AddAxisAudit(context, study, audits, context.BySize(1, 2, 2)));
  return rated ? AddRatingAudit(context, *rated, on_ratings, 1) : absl::OkStatus();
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
      .run = RunHumanAgreement};
}

}  // namespace symbench::benchmark
