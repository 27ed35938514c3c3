#include "human_studies/audit/audit.h"

#include <algorithm>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"

namespace symbench::human_studies {
namespace {

constexpr std::string_view kDigests[][2] = {
#include "human_studies/digests.inc"
};

// Hands the tallies over, since most of the audit's questions are about single axes.
class AuditMetric : public metrics::Metric {
 public:
  explicit AuditMetric(std::vector<ImageAudit>& audits) : audits_(audits) {}

  std::string Id() const override { return absl::StrCat("audit v1 (", kDigests[0][1], ")"); }

  absl::StatusOr<std::vector<double>> Tally(const Prediction& prediction,
                                            const Truth& truth) const override {
    ASSIGN_OR_RETURN(const ImageAudit audit, AuditImage(prediction, truth));
    return Pack(audit);
  }

  metrics::Scores Summarise(std::span<const metrics::ImageTally> tallies) const override {
    metrics::Scores scores{.measures = {{.name = "best_score"}, {.name = "axes_found"}}};
    for (const metrics::ImageTally& tally : tallies) {
      const ImageAudit& audit = audits_.emplace_back(Unpack(tally.values));
      scores.measures[0].per_image.push_back(BestScore(audit));
      scores.measures[1].per_image.push_back(std::ranges::count_if(audit.people, &SeenAxis::found));
    }
    return scores;
  }

 private:
  std::vector<ImageAudit>& audits_;
};

}  // namespace

absl::StatusOr<Audit> RunAudit(
    const std::function<absl::StatusOr<runner::Evaluation>(const metrics::Metric& metric)>&
        evaluate) {
  Audit audit;
  ASSIGN_OR_RETURN(const runner::Evaluation evaluation, evaluate(AuditMetric(audit.images)));
  audit.detector = evaluation.method.info;
  audit.dataset = evaluation.dataset;
  return audit;
}

}  // namespace symbench::human_studies
