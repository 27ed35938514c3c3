#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/findings.h"
#include "benchmark/synthetic/experiments.h"
#include "benchmark/synthetic/trials.h"
#include "core/status_macros.h"
#include "detectors/gestalt/derivation.h"
#include "detectors/gestalt/readout.h"
#include "detectors/gestalt/search.h"
#include "generators/clutter/render.h"
#include "io/drawing.h"
#include "io/picture.h"

namespace symbench {
namespace {

constexpr char kDeep[] = "gestalt, deep, from primitives";
constexpr char kFlat[] = "gestalt, flat, from primitives";

// The paper gives no size. This one makes the primitives as large as a small pentagon's.
ClutterOptions Star(double displacement) {
  return {.pattern = "rotation5/frieze4",
          .min_size_px = 200,
          .max_size_px = 250,
          .clutter = 200,
          .overlap = Overlap::kKeep,
          .displacement = displacement};
}

absl::StatusOr<std::vector<Evaluation>> EvaluateSearches(Workbench& bench, const Trials& trials) {
  std::vector<Evaluation> evaluations;
  RETURN_IF_ERROR(
      trials.AddGestalt(bench, kDeep, {{"pipeline", "deep"}, {"primitives", "list"}}, evaluations));
  RETURN_IF_ERROR(trials.AddGestalt(bench, "gestalt, deep", {{"pipeline", "deep"}}, evaluations));
  RETURN_IF_ERROR(trials.AddGestalt(bench, kFlat, {{"primitives", "list"}}, evaluations));
  return evaluations;
}

void AddRecovery(const std::vector<Evaluation>& evaluations, TableHead head,
                 pb::Experiment& findings) {
  head.columns = {"All five axes", "Share of the axes", "Centre"};
  pb::Table& table = AddTable(findings, head);
  for (const Evaluation& evaluation : evaluations) {
    AddRow(table, evaluation.candidate.info,
           {EstimateCell(SuccessRate(evaluation, "all_axes")),
            EstimateCell(Summary(evaluation, "axes_found")),
            EstimateCell(SuccessRate(evaluation, "success"))});
  }
}

absl::Status AddDerivation(pb::Experiment& findings) {
  ASSIGN_OR_RETURN(const ClutterScene scene, MakeClutterScene(Star(0), kTrialSeed, 0));
  ASSIGN_OR_RETURN(const Pipeline deep, ParsePipeline("deep"));
  ASSIGN_OR_RETURN(const Levels levels, Search(scene.primitives, {.pipeline = deep}));
  const cv::Size size = scene.truth.size;
  pb::Gallery& gallery = *findings.add_galleries();
  gallery.set_title("The first scene, level by level");
  gallery.set_caption(
      "Each kept Gestalt is a wheel, darker the better it is assessed. The best axis and its parts "
      "are red.");
  const auto add = [&](std::string_view caption, const cv::Mat& picture) {
    pb::Gallery::Picture& added = *gallery.add_pictures();
    added.set_caption(caption);
    added.set_jpeg(EncodeImage(picture, ".jpg"));
  };
  add("The five best axes", DrawOverlay(RenderSpots(scene.primitives, size),
                                        {.axes = ReadOut(levels.back(), size, 5).axes}));
  const cv::Mat strip = DrawDerivation(levels, 0, size);
  const int width = strip.cols / levels.size();
  for (int i = 0; i < std::ssize(levels); ++i)
    add(absl::StrCat("Level ", i), strip.colRange(i * width, (i + 1) * width));
  return absl::OkStatus();
}

absl::Status Run(Workbench& bench) {
  const std::vector<std::string> metrics = {"all_axes", "one_point"};
  pb::Experiment& findings = bench.findings();
  ASSIGN_OR_RETURN(const Trials exact, Trials::Make("stars", {{"exact", Star(0)}},
                                                    bench.BySize(40, 100, 1000), metrics));
  ASSIGN_OR_RETURN(std::vector<Evaluation> evaluations, EvaluateSearches(bench, exact));
  RETURN_IF_ERROR(exact.AddEveryDetector(
      bench, {.smoke_s = 0.2, .default_s = 1.5, .least_images = 2}, evaluations));
  AddRecovery(evaluations,
              {.name = "recovery",
               .title = "Recovering the star",
               .caption = "An axis is found if one of the detector's five best is within 3 degrees "
                          "of it, with its "
                          "midpoint within 12.8 pixels. The centre is found if the detector's one "
                          "point is within 20."},
              findings);

  if (const Evaluation* deep = FindEvaluation(evaluations, kDeep)) {
    const Estimate rate = SuccessRate(*deep, "all_axes");
    AddClaim(findings, "The deep pipeline recovers all five axes in at least 80 % of scenes.",
             rate.value >= 0.8, DescribeCount(rate));
    const Estimate lead =
        PairedDifference(*deep, *FindEvaluation(evaluations, kFlat), "axes_found");
    AddClaim(findings, "It finds more of them than the flat pipeline does.", lead.low > 0,
             "Lead " + Describe(lead));

    ASSIGN_OR_RETURN(const Trials displaced,
                     Trials::Make("displaced_stars", {{"displaced", Star(0.05)}},
                                  bench.BySize(10, 50, 1000), metrics));
    ASSIGN_OR_RETURN(const std::vector<Evaluation> searches, EvaluateSearches(bench, displaced));
    AddRecovery(
        searches,
        {.name = "displaced",
         .title = "With the star's primitives displaced",
         .caption = "Each by a normal shift of 0.05 of its scale, about one pixel, along x and y."},
        findings);
  }
  return AddDerivation(findings);
}

}  // namespace

Experiment GestaltHierarchy() {
  return {.name = "gestalt_hierarchy",
          .title = "Michaelsen's star: a hierarchy in dense clutter",
          .summary =
              "Five spokes of four spots each, among 200 similar spots of which none is removed. "
              "The deep "
              "pipeline finds rows, then reflections of rows, then their common axes. The paper "
              "gives no "
              "success rate for it.",
          .citation = kMichaelsenCitation,
          .run = Run};
}

}  // namespace symbench
