#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/findings.h"
#include "benchmark/own/audit_tables.h"
#include "benchmark/own/noise_ratings.h"
#include "benchmark/pix2per/paper.h"
#include "benchmark/suchan/experiments.h"
#include "benchmark/suchan/paper.h"
#include "benchmark/suchan/rating_tables.h"
#include "runner/result_builders.h"

namespace symbench::benchmark {
namespace {

constexpr int kVotedImages = 60;  // Below the full size.

// At the smoke size one detector stands for all, whose evidence human_agreement already guards.
absl::StatusOr<std::vector<human_studies::Audit>> Evidence(Context& context,
                                                           const runner::Method& loy,
                                                           const datasets::DatasetPtr& images) {
  if (context.settings().size != Size::kSmoke) return AuditAll(context, images, {.default_s = 12});
  ASSIGN_OR_RETURN(human_studies::Audit audit, AuditOn(context, loy, images));
  return std::vector{std::move(audit)};
}

// The paper's measure is the accuracy of one learner, so nothing is chosen on the scored images.
void AddFeatureFinding(pb::Experiment& section, const BestModel& models, int images,
                       const std::string& more, const std::string& less, FindingTest test) {
  if (models.accuracies.contains(more) && models.accuracies.contains(less)) {
    test.measure = absl::StrCat("Accuracy of ", more, " less that of ", less);
    test.effect = human_studies::CrossValidatedEstimate(
        images, human_studies::Difference(models.accuracies.at(more), models.accuracies.at(less)));
  } else {
    test.unfair = absl::StrCat("A model that ", more, " needs is absent.");
  }
  AddFinding(section, test);
}

FindingTest PatchesHelp(std::string_view target) {
  return {
      .statement = absl::StrCat("Patch features add about 11 points of accuracy, on ", target, "."),
      .published = 0.5200 - 0.4133};
}

// On a bounded scale any ratings vary most in the middle, so their variance is taken over its
// limit.
FindingTest DisagreementInTheMiddle(const human_studies::Study& study) {
  std::vector<double> middle;
  std::vector<double> ends;
  for (const datasets::Ratings& ratings : study.ratings) {
    if (ratings.size() < 2) continue;
    (std::abs(datasets::MeanRating(ratings) - 0.5) < 1.0 / 6 ? middle : ends)
        .push_back(human_studies::RelativeDisagreement(ratings));
  }
  return {.statement = "Raters disagree most at middling symmetry.",
          .measure =
              "Variance as a share of the greatest that its mean allows, in the scale's middle "
              "third less the outer two",
          .effect = UnpairedDifference(EstimateMean(middle), EstimateMean(ends)),
          .note = "On noise patterns."};
}

absl::Status AddRatings(Context& context, const human_studies::Study& study,
                        const std::vector<human_studies::Audit>& audits,
                        RatingModelOptions options) {
  options.substitute = "Ratings of noise patterns: the paper's 150 images are not published.";
  ASSIGN_OR_RETURN(
      const BestModel best,
      AddRatingModels(context, study, *human_studies::RatedImages(study), audits, options));
  AddFeatureFinding(context.section(), best, best.correlation.n, "fs1+2", "fs1",
                    PatchesHelp("ratings of noise patterns"));
  AddFinding(context.section(), DisagreementInTheMiddle(study));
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
  AddFeatureFinding(context.section(), best, images.size(), "fs1+2", "fs1",
                    PatchesHelp("PIX2PER's votes"));
  AddFeatureFinding(context.section(), best, images.size(), "fs1+2+3", "fs1+2",
                    {.statement = "Objects and people add a little, on PIX2PER's votes."});
  return absl::OkStatus();
}

absl::Status RunSemanticTable4(Context& context) {
  ASSIGN_OR_RETURN(const runner::Method loy, runner::MakeMethod("loy", {}));
  ASSIGN_OR_RETURN(const human_studies::Study voted,
                   human_studies::OpenStudy("pix2per", context.settings().data_folder));
  const datasets::DatasetPtr images =
      datasets::FixedSample(voted.dataset, context.BySize(kVotedImages, kVotedImages, 400));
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
