// An experiment: one published result, or one study of our own.
//
// To add one, write a function that returns its Experiment, list it in registry.cc, and give it an
// experiment_test in BUILD.bazel.

#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "benchmark/own_method.h"
#include "core/result.pb.h"
#include "runner/evaluation.h"
#include "runner/work.h"

namespace symbench::benchmark {

enum class Size {
  kSmoke,    // What the Bazel tests run.
  kDefault,  // Slow detectors are left out of some tables.
  kFull,     // The paper's size or more.
};

struct RunSettings {
  Size size = Size::kDefault;
  std::filesystem::path data_folder{};
  std::vector<std::string> detectors{};  // If not empty, only these and the blind baselines run.
  runner::WorkOptions work{};
  std::vector<OwnMethod> own{};  // Those of `detectors` that are no plain names of built-in ones.
  // If set, is called with a built-in detector's name before it is made, to get its backbone.
  std::function<void(const std::string&)> fetch{};
};

// No table shows an estimate from fewer images, and no finding rests on one.
inline constexpr int kMinImages = 10;

// The CPU seconds that each detector may spend on a table, by its declared cost. A table's rows are
// scored on the same images, so a detector too slow for all of them is left out. There is no limit
// at full size, nor for a detector that the user names.
struct Budget {
  double smoke_s = 2;
  double default_s = 20;
  std::string_view exempt{};  // A detector that only the smoke size may leave out.
};

// What an experiment works with, and where it puts its section of the result.
class Context {
 public:
  Context(const RunSettings& settings, pb::Result& result, pb::Experiment& section)
      : settings_(settings), result_(result), section_(section) {}

  const RunSettings& settings() const { return settings_; }
  pb::Experiment& section() { return section_; }

  template <typename T>
  T BySize(T smoke, T standard, T full) const {
    return settings_.size == Size::kSmoke ? smoke : settings_.size == Size::kFull ? full : standard;
  }

  // A fixed sample of so many images at the smoke size, and otherwise all.
  datasets::DatasetPtr Sample(const datasets::DatasetPtr& dataset, int smoke_images) const {
    return settings_.size == Size::kSmoke ? datasets::FixedSample(dataset, smoke_images) : dataset;
  }

  // The path of a folder under the data folder, if it is there.
  std::optional<std::filesystem::path> DataFolder(std::string_view name) const;

  // The detectors that this run includes.
  std::vector<DetectorInfo> Detectors() const;

  // One of those or any built-in detector, on the run's device.
  absl::StatusOr<runner::Method> Make(std::string_view name, DetectorOptions options) const;

  // The same; but nothing if something it needs is absent. A note then says what, and so does a row
  // of the next table.
  absl::StatusOr<std::optional<runner::Method>> Prepare(std::string_view name,
                                                        const DetectorOptions& options);

  // Those of the run's detectors that are wanted and can do so many images within the budget, made
  // for the data set. A note names those that are too slow.
  absl::StatusOr<std::vector<runner::Method>> PrepareAll(
      const datasets::DatasetPtr& dataset, const Budget& budget,
      const std::function<bool(const DetectorInfo&)>& wanted);

  // Evaluates, and records the per-image scores, the provenance and the time. Metrics are given by
  // name, or as objects that the registry does not have.
  absl::StatusOr<runner::Evaluation> Evaluate(const runner::Method& method,
                                              const datasets::DatasetPtr& dataset,
                                              const std::vector<std::string>& metrics);
  absl::StatusOr<runner::Evaluation> EvaluateWith(
      const runner::Method& method, const datasets::DatasetPtr& dataset,
      const std::vector<const metrics::Metric*>& metrics);

  // Evaluates, on all of the data set, those of PrepareAll that find what the metrics score.
  absl::StatusOr<std::vector<runner::Evaluation>> EvaluateAll(
      const datasets::DatasetPtr& dataset, const std::vector<std::string>& metrics,
      const Budget& budget);

  // Adds a remark to the report, unless it is there already.
  void Note(const std::string& note);

  // Completes the tables, once the experiment has run.
  void Finish();

 private:
  struct Absent {
    int table = 0;  // Its index in the section.
    std::string name{};
    std::string reason{};
  };

  std::vector<Absent> absent_;
  const RunSettings& settings_;
  pb::Result& result_;
  pb::Experiment& section_;
};

// A folder under the data folder without which an experiment cannot run.
struct Need {
  std::string folder{};
  std::string command{};  // The command that gets it.
};

struct Experiment {
  std::string name{};
  std::string title{};
  std::string summary{};
  std::string citation{};
  std::vector<Need> needs{};
  absl::Status (*run)(Context&) = nullptr;
};

// The first need that the data folder does not meet.
std::optional<Need> UnmetNeed(const Experiment& experiment,
                              const std::filesystem::path& data_folder);

// Adds the experiment's section to `result`. If a need is unmet, or on an error, which is also
// returned, it is listed as not run.
absl::Status RunExperiment(const Experiment& experiment, const RunSettings& settings,
                           pb::Result& result);

// A result with its format version and provenance, and no experiment yet.
pb::Result StartResult(const RunSettings& settings, std::string_view revision);

}  // namespace symbench::benchmark
