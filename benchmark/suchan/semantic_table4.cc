#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/own/audit_tables.h"
#include "benchmark/own/noise_ratings.h"
#include "benchmark/pix2per/paper.h"
#include "benchmark/suchan/experiments.h"
#include "benchmark/suchan/paper.h"
#include "benchmark/suchan/rating_tables.h"
#include "runner/result_builders.h"

namespace symbench::benchmark {
namespace {

// Fewer images cannot tell a lead of this size from 0.
constexpr int kImagesForClaim = 60;

// At the smoke size one detector stands for all, whose evidence human_agreement already guards.
absl::StatusOr<std::vector<human_studies::Audit>> Evidence(Context& context,
                                                           const runner::Method& loy,
                                                           const datasets::DatasetPtr& images) {
  if (context.settings().size != Size::kSmoke)
    return AuditAll(context, images, {.default_s = 4, .min_images = 10});
  ASSIGN_OR_RETURN(human_studies::Audit audit, AuditOn(context, loy, images));
  return std::vector{std::move(audit)};
}

absl::Status AddRatings(Context& context, const human_studies::Study& study,
                        const std::vector<human_studies::Audit>& audits,
                        RatingModelOptions options) {
  options.substitute = "Ratings of noise patterns: the paper's 150 images are not published.";
  ASSIGN_OR_RETURN(
      const BestModel best,
      AddRatingModels(context, study, *human_studies::RatedImages(study), audits, options));
  runner::AddClaim(
      context.section(),
      "The best model's correlation with the mean ratings of noise patterns is at least 0.90.",
      best.correlation.value >= 0.9,
      absl::StrCat(best.name, ": ", runner::Describe(best.correlation), "; the ceiling is ",
                   runner::Describe(best.ceiling)));
  return absl::OkStatus();
}

absl::Status AddVotes(Context& context, const human_studies::Study& study,
                      const datasets::Dataset& images,
                      const std::vector<human_studies::Audit>& audits, int trees) {
  ASSIGN_OR_RETURN(
      const BestModel best,
      AddRatingModels(
          context, study, images, audits,
          {.table = "votes",
           .trees = trees,
           .substitute =
               "Votes for PIX2PER's regions: the paper's 150 images are not published."}));
  if (images.size() >= kImagesForClaim) {
    runner::AddClaim(context.section(),
                     "The best model predicts a region's votes better than its size, position and "
                     "orientation do.",
                     best.lead.low > 0,
                     absl::StrCat(best.name, " leads in r by ", runner::Describe(best.lead)));
  }
  return absl::OkStatus();
}

absl::Status RunSemanticTable4(Context& context) {
  ASSIGN_OR_RETURN(const runner::Method loy, runner::MakeMethod("loy", {}));
  ASSIGN_OR_RETURN(const human_studies::Study voted,
                   human_studies::OpenStudy("pix2per", context.settings().data_folder));
  const datasets::DatasetPtr images =
      datasets::FixedSample(voted.dataset, context.BySize(kImagesForClaim, kImagesForClaim, 400));
  ASSIGN_OR_RETURN(const std::vector<human_studies::Audit> on_votes,
                   Evidence(context, loy, images));
  const int trees = context.BySize(50, 100, 200);
  ASSIGN_OR_RETURN(const std::optional<human_studies::Study> rated, OpenNoiseRatings(context));
  if (rated) {
    ASSIGN_OR_RETURN(const std::vector<human_studies::Audit> on_ratings,
                     Evidence(context, loy, human_studies::RatedImages(*rated)));
    RETURN_IF_ERROR(
        AddRatings(context, *rated, on_ratings,
                   {.features = {.axis_finder = loy, .objects = false}, .trees = trees}));
  }
  return AddVotes(context, voted, *images, on_votes, trees);
}

}  // namespace

Experiment SemanticTable4() {
  return {.name = "semantic_table4",
          .title = "Semantic symmetry, Table 4: what predicts people's ratings",
          .summary =
              "The paper's feature sets (fs1, the two halves in a network; fs2, patches; fs3, "
              "objects), two of our own, "
              "and each detector's evidence, on other people's ratings than the paper's.",
          .citation = kSuchanCitation,
          .needs = {Pix2perNeed()},
          .run = RunSemanticTable4};
}

}  // namespace symbench::benchmark
