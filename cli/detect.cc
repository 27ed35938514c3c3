// symbench detect

#include "runner/detect.h"

#include <functional>
#include <iostream>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "cli/command.h"
#include "cli/own_detector.h"
#include "core/status_macros.h"
#include "detectors/registry.h"
#include "reports/picture_catalogue/picture_catalogue.h"
#include "runner/catalogue.h"

namespace symbench {
namespace {

struct Flags {
  std::vector<std::string> inputs{};
  std::string dataset{};
  std::string out{};
  std::string detector{};
  std::vector<std::string> settings{};
  std::string weights{};
  int max_results = DetectorOptions().max_results;
  bool no_overlays = false;
  bool catalogue = false;
};

absl::StatusOr<DetectorOptions> OptionsFrom(const Flags& flags) {
  DetectorOptions options{.max_results = flags.max_results};
  for (const std::string& setting : flags.settings) {
    const size_t equals = setting.find('=');
    if (equals == std::string::npos) {
      return absl::InvalidArgumentError(
          absl::StrCat("--set is '", setting, "'; expected NAME=VALUE"));
    }
    options.settings[setting.substr(0, equals)] = setting.substr(equals + 1);
  }
  if (!flags.weights.empty()) options.settings["weights"] = flags.weights;
  return options;
}

absl::StatusOr<DetectOutcome> DetectAndCatalogue(const Candidate& candidate,
                                                 const std::vector<Subject>& subjects,
                                                 const Flags& flags, const Shared& shared) {
  DetectOptions options{flags.out, !flags.no_overlays, shared.work};
  if (!flags.catalogue && (flags.no_overlays || !flags.dataset.empty())) {
    return DetectAll(candidate, subjects, options);
  }
  ASSIGN_OR_RETURN(const auto catalogue, PictureCatalogue::Open(flags.out));
  for (const Subject& subject : subjects) catalogue->Remove(subject.name);
  options.inspect = std::bind_front(&PictureCatalogue::Add, catalogue.get());
  ASSIGN_OR_RETURN(DetectOutcome outcome, DetectAll(candidate, subjects, options));
  RETURN_IF_ERROR(catalogue->Write());
  return outcome;
}

absl::Status Detect(const Flags& flags, const Shared& shared) {
  if (flags.inputs.empty() == flags.dataset.empty()) {
    return absl::InvalidArgumentError("detect needs either pictures and folders, or --dataset");
  }
  if (!flags.detector.empty()) RETURN_IF_ERROR(FindDetector(flags.detector).status());
  ASSIGN_OR_RETURN(DetectorOptions options, OptionsFrom(flags));
  std::vector<Subject> subjects;
  if (flags.dataset.empty()) {
    ASSIGN_OR_RETURN(subjects, SubjectsIn({flags.inputs.begin(), flags.inputs.end()}, flags.out));
  } else {
    ASSIGN_OR_RETURN(options.dataset, OpenDataset(flags.dataset, shared.data_folder));
    subjects = SubjectsOf(options.dataset);
  }
  ASSIGN_OR_RETURN(const Candidate candidate,
                   MakeCandidate(ReadyDetector(flags.detector), options));
  ASSIGN_OR_RETURN(const DetectOutcome outcome,
                   DetectAndCatalogue(candidate, subjects, flags, shared));

  for (const absl::Status& failure : outcome.failures)
    std::cerr << "symbench: " << failure.message() << "\n";
  std::cout << candidate.info.name << ": wrote predictions for " << outcome.found.size() << " of "
            << subjects.size() << " pictures to " << flags.out << "\n";
  if (outcome.failures.empty()) return absl::OkStatus();
  return absl::DataLossError(
      absl::StrCat(outcome.failures.size(), " of ", subjects.size(), " pictures failed"));
}

}  // namespace

Action DeclareDetect(CLI::App& command) {
  auto flags = std::make_shared<Flags>();
  command.add_option("input", flags->inputs, "Pictures, and folders to search for them");
  command.add_option("--dataset", flags->dataset,
                     "A data set instead; predictions are out of fold");
  command.add_option("--out", flags->out, "The predictions folder to write")->required();
  command.add_option("--detector", flags->detector,
                     "See `symbench list`; by default mirror_match, or mirror_match_fast if its "
                     "backbone cannot be had");
  command.add_option("--set", flags->settings, "A setting of the detector, as NAME=VALUE")
      ->allow_extra_args(false);
  command.add_option("--weights", flags->weights, "A file or folder of weights for a network");
  command
      .add_option("--max-results", flags->max_results, "The most axes, and centres, for a picture")
      ->check(CLI::Range(1, 1000))
      ->capture_default_str();
  command.add_flag("--no-overlays", flags->no_overlays, "Write no pictures to look at");
  command.add_flag(
      "--catalogue", flags->catalogue,
      "Write catalogue.csv and the contact sheet even with --no-overlays or --dataset");
  return [flags](const Shared& shared) { return Detect(*flags, shared); };
}

}  // namespace symbench
