// symbench detect

#include <iostream>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "api/detect.h"
#include "cli/command.h"
#include "cli/method_flags.h"
#include "core/status_macros.h"

namespace symbench::cli {
namespace {

struct DetectFlags {
  std::vector<std::string> inputs{};
  std::string dataset{};
  std::string out{};
  std::string detector{};
  std::vector<std::string> settings{};
  std::string weights{};
  int max_results = DetectorOptions().max_results;
  bool no_overlays = false;
  bool catalogue = false;
  runner::external::ProgramOptions program{};
};

absl::Status Detect(const DetectFlags& flags, const Shared& shared) {
  if (flags.inputs.empty() == flags.dataset.empty()) {
    return absl::InvalidArgumentError("detect needs either images and folders, or --dataset");
  }
  DetectorOptions options = {.max_results = flags.max_results};
  ASSIGN_OR_RETURN(options.settings, ParseSettings(flags.settings));
  if (!flags.weights.empty()) options.settings["weights"] = flags.weights;
  std::vector<runner::DetectInput> images;
  if (flags.dataset.empty()) {
    ASSIGN_OR_RETURN(images,
                     runner::InputsIn({flags.inputs.begin(), flags.inputs.end()}, flags.out));
  } else {
    ASSIGN_OR_RETURN(options.dataset, api::OpenDataset(flags.dataset, shared));
    images = runner::InputsOf(options.dataset);
  }
  ASSIGN_OR_RETURN(const runner::Method method,
                   api::OpenDetector(flags.detector, options, shared, flags.program));
  const api::PredictionsOutput output = {
      .folder = flags.out,
      .overlays = !flags.no_overlays,
      .catalogue = flags.catalogue || (!flags.no_overlays && flags.dataset.empty()),
      .inputs = {flags.detector}};
  ASSIGN_OR_RETURN(const runner::DetectOutcome outcome,
                   api::DetectToFolder(method, images, output, shared));

  for (const absl::Status& failure : outcome.failures)
    std::cerr << "symbench: " << failure.message() << "\n";
  std::map<std::string, std::string> names;
  for (const runner::DetectInput& image : images) names[image.source] = image.name;
  for (const auto& [name, image] : outcome.sources) {
    if (names[image.source] != name)
      std::cout << image.source << " is called " << name << " in this folder\n";
  }
  std::cout << method.info.name << ": wrote predictions for " << outcome.found.size() << " of "
            << images.size() << " images to " << flags.out << "\n";
  if (outcome.failures.empty()) return absl::OkStatus();
  return absl::DataLossError(
      absl::StrCat(outcome.failures.size(), " of ", images.size(), " images failed"));
}

}  // namespace

Action DeclareDetect(CLI::App& command) {
  auto flags = std::make_shared<DetectFlags>();
  command.add_option("input", flags->inputs, "Images, and folders to search for them");
  command.add_option("--dataset", flags->dataset,
                     "A data set instead; predictions are out of fold");
  command.add_option("--out", flags->out, "The predictions folder to write")->required();
  command.add_option(
      "--detector", flags->detector,
      absl::StrCat(
          kWays, "; by default mirror_match, or mirror_match_fast if its backbone cannot be had"));
  command.add_option("--set", flags->settings, "A setting of the detector, as NAME=VALUE")
      ->allow_extra_args(false);
  command.add_option("--weights", flags->weights, "A file or folder of weights for a network");
  command
      .add_option("--max-results", flags->max_results,
                  "The maximum number of axes, and centres, for an image")
      ->check(CLI::Range(1, 1000))
      ->capture_default_str();
  command.add_flag("--no-overlays", flags->no_overlays, "Write no images to look at");
  command.add_flag(
      "--catalogue", flags->catalogue,
      "Write catalogue.csv and the contact sheet even with --no-overlays or --dataset");
  AddProgramFlags(command, flags->program);
  return [flags](const Shared& shared) { return Detect(*flags, shared); };
}

}  // namespace symbench::cli
