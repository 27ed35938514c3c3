#include "absl/strings/str_cat.h"
#include "benchmark/findings.h"
#include "benchmark/own/experiments.h"
#include "core/status_macros.h"
#include "datasets/folder.h"
#include "generators/reframing.h"

namespace symbench {
namespace {

constexpr char kFolder[] = "wild-single";
constexpr char kMeasure[] = "top1_cvpr2013_segment";

absl::Status Run(Workbench& bench) {
  ASSIGN_OR_RETURN(const DatasetPtr photos, OpenOwnFolder(*bench.DataFolder(kFolder)));
  const auto evaluate = [&](const DatasetPtr& dataset) {
    return bench.EvaluateAll(dataset, {"cvpr2013_segment"},
                             {.smoke_s = 1, .default_s = 20, .least_images = 2});
  };
  ASSIGN_OR_RETURN(const std::vector<Evaluation> plain, evaluate(photos));
  ASSIGN_OR_RETURN(const std::vector<Evaluation> turned, evaluate(TurnedDiscs(photos)));
  pb::Experiment& findings = bench.findings();
  pb::Table& table =
      AddTable(findings, {.name = "top_axis",
                          .title = "Share of right top axes",
                          .caption = "Right means within 10 degrees, with the midpoint nearer the "
                                     "true segment than a fifth of the "
                                     "shorter length. Turned photographs are turned by 20 to 70 "
                                     "degrees either way and cut to the "
                                     "largest disc, on black.",
                          .columns = {"As they are", "Turned"}});
  for (size_t i = 0; i < plain.size(); ++i) {
    AddRow(table, plain[i].candidate.info,
           {EstimateCell(Summary(plain[i], kMeasure)), EstimateCell(Summary(turned[i], kMeasure))});
  }
  const Evaluation& blind = *FindEvaluation(turned, "centre_line");
  if (const Evaluation* own = FindEvaluation(turned, "mirror_match_fast")) {
    const Estimate lead = PairedDifference(*own, blind, kMeasure);
    AddClaim(findings, "mirror_match_fast finds turned axes, which the blind centre_line cannot.",
             lead.low > 0, "Lead " + Describe(lead));
  }
  return absl::OkStatus();
}

}  // namespace

Experiment TurnedPhotos() {
  return {
      .name = "turned_photos",
      .title = "Photographs with one axis, upright and turned",
      .summary =
          "Most labelled axes are upright and central, so a blind line does well on them. Turning "
          "the photographs shows which detectors really find the axis.",
      .needs =
          {{kFolder,
            absl::StrCat(
                "put images/ and axes.csv of photographs with one axis each in the data folder's ",
                kFolder, "/")}},
      .run = Run};
}

}  // namespace symbench
