// symbench train-forest

#include <cstdint>
#include <iostream>
#include <memory>
#include <string>

#include "absl/strings/str_cat.h"
#include "cli/command.h"
#include "core/status_macros.h"
#include "detectors/recursive_wavelet/recursive_wavelet.h"
#include "detectors/recursive_wavelet/training.h"
#include "generators/ornaments/dataset.h"
#include "platform/file.h"
#include "platform/output_folder.h"

namespace symbench::cli {
namespace {

struct TrainForestFlags {
  std::string out{};
  std::string mode = "checked";
  std::string dataset{};
  int scenes = 280;
  uint64_t seed = 1000;  // No experiment uses it.
};

absl::Status Train(const TrainForestFlags& flags, const Shared& shared) {
  ASSIGN_OR_RETURN(const auto mode, detectors::recursive_wavelet::ParseMode(flags.mode));
  ASSIGN_OR_RETURN(const datasets::DatasetPtr dataset,
                   flags.dataset.empty()
                       ? generators::OrnamentScenes({.seed = flags.seed}, flags.scenes)
                       : api::OpenDataset(flags.dataset, shared));
  RETURN_IF_ERROR(platform::CreateFolders(flags.out));
  const auto path = std::filesystem::path(flags.out) / (flags.mode + ".safetensors");
  RETURN_IF_ERROR(platform::CheckOutputFile(path, [](std::string_view content) {
    return detectors::recursive_wavelet::Forest::Parse(content).ok();
  }));
  ASSIGN_OR_RETURN(auto forest,
                   detectors::recursive_wavelet::TrainForest(*dataset, mode, shared.work.jobs));
  if (flags.dataset.empty()) forest.metadata["seed"] = absl::StrCat(flags.seed);

  RETURN_IF_ERROR(platform::WriteFile(path, forest.Serialise()));
  std::cout << "Wrote " << path.string() << ": " << forest.metadata["recipe"] << "\n";
  return absl::OkStatus();
}

}  // namespace

Action DeclareTrainForest(CLI::App& command) {
  auto flags = std::make_shared<TrainForestFlags>();
  command.option_defaults()->always_capture_default();
  command.add_option("--out", flags->out, "The folder for <mode>.safetensors")->required();
  command.add_option("--mode", flags->mode, "checked, repaired or faithful");
  command
      .add_option("--dataset", flags->dataset, "A set with centres, in place of generated scenes")
      ->excludes(command.add_option("--scenes", flags->scenes, "How many scenes to generate"),
                 command.add_option("--seed", flags->seed, "Of those scenes"));
  return [flags](const Shared& shared) { return Train(*flags, shared); };
}

}  // namespace symbench::cli
