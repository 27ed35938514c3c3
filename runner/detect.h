// Running a detector over images and writing a predictions folder.

#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "datasets/dataset.h"
#include "io/prediction_tables.h"
#include "runner/method.h"
#include "runner/work.h"

namespace symbench::runner {

// One image to run a detector on.
struct DetectInput {
  std::string name{};
  std::optional<int> fold{};  // Set for an image of a data set, whose prediction is out of fold.
  std::function<absl::StatusOr<datasets::Sample>()> load{};
};

// The images in and below `inputs`, other than those under `out`. It is an error if there are
// none, or if one lies directly in `out`, where maps would be mixed with it or overwrite it.
absl::StatusOr<std::vector<DetectInput>> InputsIn(const std::vector<std::filesystem::path>& inputs,
                                                  const std::filesystem::path& out);

std::vector<DetectInput> InputsOf(const datasets::DatasetPtr& dataset);

struct DetectOptions {
  std::filesystem::path out{};

  WorkOptions work{};
  // If set, it is shown each image's pixels and prediction, from several threads at once.
  std::function<absl::Status(const std::string& name, const cv::Mat&, const Prediction&)> inspect{};
};

struct DetectOutcome {
  io::PredictionTables found{};          // For each image that was processed.
  std::vector<absl::Status> failures{};  // Each names its image.
};

// Writes <name>.png, axes.csv, centres.csv and, from a detector that gives
// one, centres/<name>.png. An image that fails does not stop the others.
//
// An earlier predictions folder is added to: its other images keep their maps and rows. Labels or
// images that this would overwrite make it refuse.
absl::StatusOr<DetectOutcome> DetectAll(const Method& method,
                                        const std::vector<DetectInput>& images,
                                        const DetectOptions& options);

}  // namespace symbench::runner
