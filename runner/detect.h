// Running a detector over pictures and writing a predictions folder.

#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "datasets/dataset.h"
#include "io/prediction_tables.h"
#include "runner/candidate.h"
#include "runner/work.h"

namespace symbench {

// One picture to run a detector on.
struct Subject {
  std::string name{};
  std::optional<int> fold{};  // Set for an image of a data set, whose prediction is out of fold.
  std::function<absl::StatusOr<Sample>()> load{};
};

// The pictures in and below `inputs`, other than those under `out`. It is an error if there are
// none, or if one lies directly in `out`, where maps would be mixed with it or overwrite it.
absl::StatusOr<std::vector<Subject>> SubjectsIn(const std::vector<std::filesystem::path>& inputs,
                                                const std::filesystem::path& out);

std::vector<Subject> SubjectsOf(const DatasetPtr& dataset);

struct DetectOptions {
  std::filesystem::path out{};
  bool overlays = true;
  WorkOptions work{};
  // If set, it is shown each picture's pixels and prediction, from several threads at once.
  std::function<absl::Status(const std::string& name, const cv::Mat&, const Prediction&)> inspect{};
};

struct DetectOutcome {
  PredictionTables found{};              // For each picture that was processed.
  std::vector<absl::Status> failures{};  // Each names its picture.
};

// Writes <name>.png, axes.csv, centres.csv, overlays/<name>.jpg and, from a detector that gives
// one, centres/<name>.png. A picture that fails does not stop the others.
//
// An earlier predictions folder is added to: its other images keep their maps and rows. Labels or
// pictures that this would overwrite make it refuse.
absl::StatusOr<DetectOutcome> DetectAll(const Candidate& candidate,
                                        const std::vector<Subject>& subjects,
                                        const DetectOptions& options);

}  // namespace symbench
