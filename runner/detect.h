// Running a detector over images and writing a predictions folder.

#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>
#include "absl/status/statusor.h"
#include "io/prediction_tables.h"
#include "platform/output_folder.h"
#include "runner/detect_inputs.h"
#include "runner/method.h"
#include "runner/work.h"

namespace symbench::runner {

// What a caller adds to the folder, such as overlays. Each part may be left as it is.
struct ExtraOutput {
  // Folders that may hold a <name>.jpg for each image, and those of them that this run writes.
  std::vector<std::string> image_folders{};
  std::vector<std::string> written_folders{};

  // The files of one image. Called from several threads at once.
  std::function<absl::StatusOr<platform::Files>(const std::string& name, const cv::Mat& pixels,
                                                const Prediction&)>
      draw = [](const auto&... /*image*/) { return platform::Files(); };

  // The files about all the images, once those with these names have been done or have failed. No
  // other run writes its own meanwhile. It is also called at the start, with no names.
  std::function<absl::StatusOr<platform::Files>(const std::vector<std::string>& names)> summarise =
      [](const auto& /*names*/) { return platform::Files(); };
};

struct DetectOutcome {
  io::PredictionTables found{};  // For each image that was processed, by its name in the folder.
  io::SourceTable sources{};     // Likewise.
  std::vector<absl::Status> failures{};  // Each names its image.
};

// The files of `folder` that `detect` wrote, told by their content, with <name>.jpg in
// `image_folders`.
std::vector<std::filesystem::path> RecognisePredictions(
    const std::filesystem::path& folder, const std::vector<std::string>& image_folders);

// Writes <name>.png, the tables and, from a detector that gives one, centres/<name>.png. An image
// that fails does not stop the others.
//
// An earlier predictions folder is added to: its other images keep their maps and rows. Several
// runs may do so at once.
absl::StatusOr<DetectOutcome> DetectAll(const Method& method,
                                        const std::vector<DetectInput>& images,
                                        platform::OutputFolder& out, const WorkOptions& work,
                                        const ExtraOutput& extra = {});

}  // namespace symbench::runner
