#include "absl/strings/str_cat.h"
#include "benchmark/own/experiments.h"
#include "core/status_macros.h"
#include "datasets/folder.h"
#include "generators/reframing.h"
#include "runner/result_builders.h"

namespace symbench::benchmark {
namespace {

constexpr char kFolder[] = "wild-single";
constexpr char kMeasure[] = "top1_cvpr2013_segment";

absl::Status RunRotatedPhotos(Context& context) {
  ASSIGN_OR_RETURN(const datasets::DatasetPtr photos,
                   datasets::OpenOwnFolder(*context.DataFolder(kFolder)));
  const auto evaluate = [&](const datasets::DatasetPtr& dataset) {
    return context.EvaluateAll(dataset, {"cvpr2013_segment"}, {.smoke_s = 2, .default_s = 20});
  };
  ASSIGN_OR_RETURN(const std::vector<runner::Evaluation> plain, evaluate(photos));
  ASSIGN_OR_RETURN(const std::vector<runner::Evaluation> rotated,
                   evaluate(generators::RotatedDiscs(photos)));
  ASSIGN_OR_RETURN(const std::vector<runner::Evaluation> discs,
                   evaluate(generators::UnrotatedDiscs(photos)));
  pb::Experiment& section = context.section();
  pb::Table& table = runner::AddTable(
      section, {.name = "top_axis",
                .title = "Share of right top axes",
                .caption = "Right means within 10 degrees, with the midpoint nearer the "
                           "true segment than a fifth of the "
                           "shorter length. Rotated photographs are rotated by 20 to 70 "
                           "degrees either way and cut to the "
                           "largest disc, on black. The last column has the same discs unrotated, "
                           "which shows what the cut alone costs.",
                .columns = {"As they are", "Turned", "Discs, not turned"}});
  for (size_t i = 0; i < plain.size(); ++i) {
    runner::AddRow(table, plain[i].method.info,
                   {runner::EstimateCell(runner::Summary(plain[i], kMeasure)),
                    runner::EstimateCell(runner::Summary(rotated[i], kMeasure)),
                    runner::EstimateCell(runner::Summary(discs[i], kMeasure))});
  }
  const runner::Evaluation& blind = *runner::FindEvaluation(rotated, "centre_line");
  if (const runner::Evaluation* own = runner::FindEvaluation(rotated, "mirror_match_fast")) {
    const Estimate lead = runner::PairedDifference(*own, blind, kMeasure);
    runner::AddClaim(section,
                     "mirror_match_fast finds rotated axes, which the blind centre_line cannot.",
                     lead.low > 0, "Lead " + runner::Describe(lead));
  }
  return absl::OkStatus();
}

}  // namespace

Experiment RotatedPhotos() {
  return {
      .name = "turned_photos",
      .title = "Photographs with one axis, vertical and rotated",
      .summary =
          "Most labelled axes are vertical and central, so a blind line does well on them. "
          "Rotating "
          "the photographs shows which detectors really find the axis.",
      .needs =
          {{kFolder,
            absl::StrCat(
                "put images/ and axes.csv of photographs with one axis each in the data folder's ",
                kFolder, "/")}},
      .run = RunRotatedPhotos};
}

}  // namespace symbench::benchmark
