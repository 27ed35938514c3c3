#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/findings.h"
#include "benchmark/michaelsen/experiments.h"
#include "benchmark/michaelsen/trials.h"
#include "core/spot_rendering.h"
#include "core/status_macros.h"
#include "detectors/gestalt/derivation.h"
#include "detectors/gestalt/readout.h"
#include "detectors/gestalt/search.h"
#include "io/image.h"
#include "reports/overlay.h"
#include "runner/result_builders.h"

namespace symbench::benchmark {
namespace {

constexpr char kDeep[] = "gestalt, deep, from primitives";
constexpr char kFlat[] = "gestalt, flat, from primitives";

// The paper gives no size. This one makes the primitives as large as a small pentagon's.
generators::ClutterOptions Star(double displacement) {
  return {.pattern = "rotation5/frieze4",
          .min_size_px = 200,
          .max_size_px = 250,
          .clutter = 200,
          .overlap = generators::Overlap::kKeep,
          .displacement = displacement};
}

absl::StatusOr<std::vector<runner::Evaluation>> EvaluateSearches(Context& context,
                                                                 const Trials& trials) {
  std::vector<runner::Evaluation> evaluations;
  RETURN_IF_ERROR(trials.AddGestalt(context, kDeep, {{"pipeline", "deep"}, {"primitives", "list"}},
                                    evaluations));
  RETURN_IF_ERROR(trials.AddGestalt(context, "gestalt, deep", {{"pipeline", "deep"}}, evaluations));
  RETURN_IF_ERROR(trials.AddGestalt(context, kFlat, {{"primitives", "list"}}, evaluations));
  return evaluations;
}

void AddRecovery(const std::vector<runner::Evaluation>& evaluations, runner::TableHead head,
                 pb::Experiment& section) {
  head.columns = {"All five axes", "Share of the axes", "Centre"};
  pb::Table& table = runner::AddTable(section, head);
  for (const runner::Evaluation& evaluation : evaluations) {
    runner::AddRow(table, evaluation.method.info,
                   {runner::EstimateCell(SuccessRate(evaluation, "all_axes")),
                    runner::EstimateCell(runner::Summary(evaluation, "axes_found")),
                    runner::EstimateCell(SuccessRate(evaluation, "success"))});
  }
}

absl::Status AddDerivation(pb::Experiment& section) {
  ASSIGN_OR_RETURN(const generators::ClutterScene scene,
                   generators::MakeClutterScene(Star(0), kTrialSeed, 0));
  ASSIGN_OR_RETURN(const detectors::gestalt::Pipeline deep,
                   detectors::gestalt::ParsePipeline("deep"));
  ASSIGN_OR_RETURN(const detectors::gestalt::Levels levels,
                   detectors::gestalt::Search(scene.primitives, {.pipeline = deep}));
  const cv::Size size = scene.truth.size;
  pb::Gallery& gallery = *section.add_galleries();
  gallery.set_title("The first scene, level by level");
  gallery.set_caption(
      "Each kept Gestalt is a wheel, darker the better it is assessed. The best axis and its parts "
      "are red.");
  const auto add = [&](std::string_view caption, const cv::Mat& image) {
    pb::Gallery::Picture& added = *gallery.add_pictures();
    added.set_caption(caption);
    added.set_jpeg(io::EncodeImage(image, ".jpg"));
  };
  add("The five best axes",
      reports::DrawOverlay(RenderSpots(scene.primitives, size),
                           {.axes = detectors::gestalt::ReadOut(levels.back(), size, 5).axes}));
  const cv::Mat strip = detectors::gestalt::DrawDerivation(levels, 0, size);
  const int width = strip.cols / levels.size();
  for (int i = 0; i < std::ssize(levels); ++i)
    add(absl::StrCat("Level ", i), strip.colRange(i * width, (i + 1) * width));
  return absl::OkStatus();
}

absl::Status RunGestaltHierarchy(Context& context) {
  const std::vector<std::string> metrics = {"all_axes", "one_point"};
  pb::Experiment& section = context.section();
  ASSIGN_OR_RETURN(const Trials exact, Trials::Make("stars", {{"exact", Star(0)}},
                                                    context.BySize(40, 100, 1000), metrics));
  ASSIGN_OR_RETURN(std::vector<runner::Evaluation> evaluations, EvaluateSearches(context, exact));
  RETURN_IF_ERROR(exact.AddEveryDetector(context, {.smoke_s = 0.5, .default_s = 5}, evaluations));
  AddRecovery(evaluations,
              {.name = "recovery",
               .title = "Recovering the star",
               .caption = "An axis is found if one of the detector's five best is within 3 degrees "
                          "of it, with its "
                          "midpoint within 12.8 pixels. The centre is found if the detector's one "
                          "point is within 20."},
              section);

  if (const runner::Evaluation* deep = runner::FindEvaluation(evaluations, kDeep)) {
    const Estimate rate = SuccessRate(*deep, "all_axes");
    AddFinding(section,
               {.statement = "The deep search recovers the star.",
                .measure = "The share of scenes with all five axes, which must be over a half",
                .effect = rate,
                .null = 0.5});
    runner::AddClaim(section,
                     "The deep pipeline recovers all five axes in at least 80 % of scenes.",
                     rate.value >= 0.8, DescribeCount(rate));
    const Estimate lead =
        runner::PairedDifference(*deep, *runner::FindEvaluation(evaluations, kFlat), "axes_found");
    runner::AddClaim(section, "It finds more of them than the flat pipeline does.", lead.low > 0,
                     "Lead " + runner::Describe(lead));

    ASSIGN_OR_RETURN(const Trials displaced,
                     Trials::Make("displaced_stars", {{"displaced", Star(0.05)}},
                                  context.BySize(10, 50, 1000), metrics));
    ASSIGN_OR_RETURN(const std::vector<runner::Evaluation> searches,
                     EvaluateSearches(context, displaced));
    AddRecovery(
        searches,
        {.name = "displaced",
         .title = "With the star's primitives displaced",
         .caption = "Each by a normal shift of 0.05 of its scale, about one pixel, along x and y."},
        section);
  }
  return AddDerivation(section);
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
          .run = RunGestaltHierarchy};
}

}  // namespace symbench::benchmark
