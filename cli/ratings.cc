// symbench ratings

#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/suchan/paper.h"
#include "benchmark/suchan/rating_tables.h"
#include "cli/study_report.h"
#include "core/status_macros.h"
#include "runner/result_builders.h"

namespace symbench::cli {
namespace {

struct RatingsFlags {
  std::vector<std::string> detectors{};
  std::string dataset{};
  std::string out = "ratings";
  std::string axis = "detected";
  // It gives an axis even to an image that people rate as not symmetric at all.
  std::string axis_finder = "wavelet_sym";
  bool no_objects = false;
  std::optional<datasets::RatingScale> scale{};
};

absl::Status PredictRatings(const RatingsFlags& flags, const Shared& shared) {
  ASSIGN_OR_RETURN(const human_studies::Study study,
                   human_studies::OpenStudy(flags.dataset, shared.data_folder, flags.scale));
  if (study.ratings.empty() && !study.dataset->info().labels_axes) {
    return absl::InvalidArgumentError(flags.dataset +
                                      " has no ratings.csv, and no axes with votes");
  }
  ASSIGN_OR_RETURN(const std::vector<runner::Method> methods,
                   OpenAudited(flags.detectors, study, shared.work));
  benchmark::RatingModelOptions options{.features = {.objects = !flags.no_objects}};
  std::vector<runner::Method> all = methods;
  if (flags.axis == "detected") {
    ASSIGN_OR_RETURN(const std::vector<runner::Method> finder,
                     OpenAudited({flags.axis_finder}, study, shared.work));
    options.features.axis_finder = finder[0];
    all.push_back(finder[0]);
  }
  const datasets::DatasetPtr images =
      study.ratings.empty() ? study.dataset : human_studies::RatedImages(study);
  const benchmark::Experiment heading{
      .name = "ratings",
      .title = "What predicts people's ratings",
      .summary = absl::StrCat("On the ", images->size(), " of ", study.dataset->size(),
                              " images that were judged."),
      .citation = benchmark::kSuchanCitation};
  return ReportOnStudy(
      heading, study, all, flags.out, shared, [&](benchmark::Context& context) -> absl::Status {
        if (!study.ratings.empty()) {
          context.Note(options.features.axis_finder
                           ? "Each image is described about the best axis of " +
                                 options.features.axis_finder->info.name + "."
                           : "Each image is described about its vertical centre line.");
        }
        ASSIGN_OR_RETURN(const std::vector<human_studies::Audit> audits,
                         AuditWithBlind(context, methods, images));
        ASSIGN_OR_RETURN(const benchmark::BestModel best,
                         benchmark::AddRatingModels(context, study, *images, audits, options));
        context.Note(absl::StrCat("The best model is: ", best.name, ". Its correlation is ",
                                  runner::Describe(best.correlation), "."));
        return absl::OkStatus();
      });
}

}  // namespace

Action DeclareRatings(CLI::App& command) {
  auto flags = std::make_shared<RatingsFlags>();
  command.add_option("detectors", flags->detectors,
                     "Detectors or predictions folders, each of which gets a row");
  command.add_option("--dataset", flags->dataset, "A data set with ratings.csv, or with votes")
      ->required();
  command.add_option("--out", flags->out, "The folder to write")->capture_default_str();
  command.add_option("--axis", flags->axis, "The axis of a rated image")
      ->check(CLI::IsMember({"centre", "detected"}))
      ->capture_default_str();
  command.add_option("--detector", flags->axis_finder, "What finds the detected axis")
      ->capture_default_str();
  command.add_flag("--no-objects", flags->no_objects, "Leave out fs3, as for abstract patterns");
  AddScaleFlag(command, flags->scale);
  return [flags](const Shared& shared) { return PredictRatings(*flags, shared); };
}

}  // namespace symbench::cli
