// symbench ratings

#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/findings.h"
#include "benchmark/human/rating_findings.h"
#include "benchmark/human/suchan_paper.h"
#include "cli/human/study_report.h"
#include "core/status_macros.h"

namespace symbench {
namespace {

struct Flags {
  std::vector<std::string> detectors{};
  std::string dataset{};
  std::string out = "ratings";
  std::string axis = "centre";
  // It gives an axis even to a picture that people rate as not symmetric at all.
  std::string axis_finder = "wavelet_sym";
  bool no_objects = false;
};

absl::Status PredictRatings(const Flags& flags, const Shared& shared) {
  ASSIGN_OR_RETURN(const Study study, OpenStudy(flags.dataset, shared.data_folder));
  if (study.ratings.empty() && !study.dataset->info().labels_axes) {
    return absl::InvalidArgumentError(flags.dataset +
                                      " has no ratings.csv, and no axes with votes");
  }
  ASSIGN_OR_RETURN(const std::vector<Candidate> candidates, OpenAudited(flags.detectors, study));
  RatingModelOptions options{.features = {.objects = !flags.no_objects}};
  if (flags.axis == "detected") {
    ASSIGN_OR_RETURN(const std::vector<Candidate> finder, OpenAudited({flags.axis_finder}, study));
    options.features.axis_finder = finder[0];
  }
  const DatasetPtr images = study.ratings.empty() ? study.dataset : RatedImages(study);
  const Experiment heading{
      .name = "ratings",
      .title = "What predicts people's judgements",
      .summary = absl::StrCat("On the ", images->size(), " of ", study.dataset->size(),
                              " images that were judged."),
      .citation = kSuchanCitation};
  return ReportOnStudy(heading, flags.out, shared, [&](Workbench& bench) -> absl::Status {
    ASSIGN_OR_RETURN(const std::vector<Audit> audits, AuditWithBlind(bench, candidates, images));
    ASSIGN_OR_RETURN(const BestModel best, AddRatingModels(bench, study, *images, audits, options));
    bench.Note(absl::StrCat("The best model is: ", best.name, ". Its correlation is ",
                            Describe(best.correlation), "."));
    return absl::OkStatus();
  });
}

}  // namespace

Action DeclareRatings(CLI::App& command) {
  auto flags = std::make_shared<Flags>();
  command.add_option("detectors", flags->detectors,
                     "Detectors or predictions folders, each of which gets a row");
  command.add_option("--dataset", flags->dataset, "A data set with ratings.csv, or with votes")
      ->required();
  command.add_option("--out", flags->out, "The folder to write")->capture_default_str();
  command.add_option("--axis", flags->axis, "The axis of a rated picture")
      ->check(CLI::IsMember({"centre", "detected"}))
      ->capture_default_str();
  command.add_option("--detector", flags->axis_finder, "What finds the detected axis")
      ->capture_default_str();
  command.add_flag("--no-objects", flags->no_objects, "Leave out fs3, as for abstract patterns");
  return [flags](const Shared& shared) { return PredictRatings(*flags, shared); };
}

}  // namespace symbench
