// symbench consensus

#include <iostream>
#include <memory>
#include <string>

#include "absl/strings/str_format.h"
#include "cli/command.h"
#include "core/status_macros.h"
#include "datasets/folder_writer.h"
#include "human_studies/agreed_set.h"
#include "runner/result_builders.h"

namespace symbench::cli {
namespace {

struct ConsensusFlags {
  std::string dataset{};
  std::string out{};
  datasets::ConsensusOptions options{};
};

absl::Status Consensus(const ConsensusFlags& flags, const Shared& shared) {
  // It uses no ratings, so any scale will do.
  const datasets::RatingScale any = {-1e9, 1e9};
  ASSIGN_OR_RETURN(const human_studies::Study study,
                   human_studies::OpenStudy(flags.dataset, shared.data_folder, any));
  if (!study.boxes) return absl::NotFoundError(flags.dataset + " has no boxes.csv");
  if (std::error_code ignored; std::filesystem::equivalent(flags.out, study.folder, ignored)) {
    return absl::FailedPreconditionError(flags.out +
                                         " is the study's own folder; use a new folder");
  }
  ASSIGN_OR_RETURN(const human_studies::AgreedSet agreed,
                   human_studies::Agree(study, flags.options, shared.work));
  RETURN_IF_ERROR(datasets::WriteOwnFolder(*agreed.dataset,
                                           {flags.out, shared.work.jobs, {study.folder}},
                                           {{"raters.csv", human_studies::RatersCsv(agreed)}}));
  std::cout << absl::StrFormat(
      "%d boxes by %d people on %d images gave %d axes; %d boxes are outliers.\n"
      "One person against the consensus of the others: WF1 %s.\nData set: %s\n",
      agreed.boxes, agreed.raters.size(), agreed.dataset->size(), agreed.axes, agreed.outliers,
      runner::Describe(EstimateMean(agreed.image_scores)), flags.out);
  return absl::OkStatus();
}

}  // namespace

Action DeclareConsensus(CLI::App& command) {
  auto flags = std::make_shared<ConsensusFlags>();
  command.add_option("--dataset", flags->dataset, "A data set with boxes.csv")->required();
  command.add_option("--out", flags->out, "The data set folder to write")->required();
  command.add_option("--radius", flags->options.radius, "DBSCAN's radius")
      ->check(CLI::Range(1e-6, 2.0))
      ->capture_default_str();
  command.add_option("--least-boxes", flags->options.min_boxes, "The fewest boxes in a cluster")
      ->check(CLI::Range(1, datasets::kMaxBoxesPerImage))
      ->capture_default_str();
  return [flags](const Shared& shared) { return Consensus(*flags, shared); };
}

}  // namespace symbench::cli
