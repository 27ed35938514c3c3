#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/findings.h"
#include "benchmark/human/audit_findings.h"
#include "benchmark/human/experiments.h"
#include "benchmark/human/noise_ratings.h"
#include "benchmark/human/rating_findings.h"
#include "benchmark/human/suchan_paper.h"
#include "benchmark/pix2per_paper.h"

namespace symbench {
namespace {

// Fewer images cannot tell a lead of this size from 0.
constexpr int kImagesForClaim = 60;

// At the smoke size one detector stands for all, whose evidence human_agreement already guards.
absl::StatusOr<std::vector<Audit>> Evidence(Workbench& bench, const Candidate& loy,
                                            const DatasetPtr& images) {
  if (bench.settings().size != Size::kSmoke)
    return AuditAll(bench, images, {.default_s = 4, .least_images = 10});
  ASSIGN_OR_RETURN(Audit audit, AuditOn(bench, loy, images));
  return std::vector{std::move(audit)};
}

absl::Status AddRatings(Workbench& bench, const Study& study, const std::vector<Audit>& audits,
                        RatingModelOptions options) {
  options.substitute = "Ratings of noise patterns: the paper's 150 images are not published.";
  ASSIGN_OR_RETURN(const BestModel best,
                   AddRatingModels(bench, study, *RatedImages(study), audits, options));
  AddClaim(bench.findings(),
           "The best model's correlation with the mean ratings of noise patterns is at least 0.90.",
           best.correlation.value >= 0.9,
           absl::StrCat(best.name, ": ", Describe(best.correlation), "; the ceiling is ",
                        Describe(best.ceiling)));
  return absl::OkStatus();
}

absl::Status AddVotes(Workbench& bench, const Study& study, const Dataset& images,
                      const std::vector<Audit>& audits, int trees) {
  ASSIGN_OR_RETURN(
      const BestModel best,
      AddRatingModels(
          bench, study, images, audits,
          {.table = "votes",
           .trees = trees,
           .substitute =
               "Votes for PIX2PER's regions: the paper's 150 images are not published."}));
  if (images.size() >= kImagesForClaim) {
    AddClaim(bench.findings(),
             "The best model predicts a region's votes better than its size, position and "
             "orientation do.",
             best.lead.low > 0, absl::StrCat(best.name, " leads in r by ", Describe(best.lead)));
  }
  return absl::OkStatus();
}

absl::Status Run(Workbench& bench) {
  ASSIGN_OR_RETURN(const Candidate loy, MakeCandidate("loy", {}));
  ASSIGN_OR_RETURN(const Study voted, OpenStudy("pix2per", bench.settings().data_folder));
  const DatasetPtr images = FixedSample(voted.dataset, bench.BySize(5, 60, 400));
  ASSIGN_OR_RETURN(const std::vector<Audit> on_votes, Evidence(bench, loy, images));
  const int trees = bench.BySize(50, 100, 200);
  ASSIGN_OR_RETURN(const std::optional<Study> rated, OpenNoiseRatings(bench));
  if (rated) {
    ASSIGN_OR_RETURN(const std::vector<Audit> on_ratings,
                     Evidence(bench, loy, RatedImages(*rated)));
    RETURN_IF_ERROR(
        AddRatings(bench, *rated, on_ratings,
                   {.features = {.axis_finder = loy, .objects = false}, .trees = trees}));
  }
  return AddVotes(bench, voted, *images, on_votes, trees);
}

}  // namespace

Experiment SemanticTable4() {
  return {.name = "semantic_table4",
          .title = "Semantic symmetry, Table 4: what predicts people's judgements",
          .summary =
              "The paper's feature sets (fs1, the two halves in a network; fs2, patches; fs3, "
              "objects), two of our own, "
              "and each detector's evidence, on other people's judgements than the paper's.",
          .citation = kSuchanCitation,
          .needs = {Pix2perNeed()},
          .run = Run};
}

}  // namespace symbench
