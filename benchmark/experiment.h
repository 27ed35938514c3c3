// An experiment: one published result, or one study of our own.
//
// To add one, write a function that returns its Experiment, list it in registry.cc, and give it an
// experiment_test in BUILD.bazel.

#pragma once

#include <filesystem>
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
  kDefault,  // Slow detectors get a fixed sample.
  kFull,     // The paper's size or more.
};

struct RunSettings {
  Size size = Size::kDefault;
  std::filesystem::path data_folder{};
  std::vector<std::string> detectors{};  // If not empty, only these and the blind baselines run.
  runner::WorkOptions work{};
  std::vector<OwnMethod> own{};  // Those of `detectors` that are no plain names of built-in ones.
};

// The CPU seconds that each detector may spend, by its declared cost. A detector too slow for all
// the images gets a fixed sample of them. At full size there is no limit.
struct Budget {
  double smoke_s = 2;
  double default_s = 20;
  int min_images = 4;
  std::string_view exempt{};  // A detector that gets every image at every size.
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

  // The path of a folder under the data folder, if it is there.
  std::optional<std::filesystem::path> DataFolder(std::string_view name) const;

  // The detectors that this run includes.
  std::vector<DetectorInfo> Detectors() const;

  // One of those or any built-in detector, on the run's device.
  absl::StatusOr<runner::Method> Make(std::string_view name, DetectorOptions options) const;

  // The same; but nothing, and a note in the report, if something it needs is absent.
  absl::StatusOr<std::optional<runner::Method>> Prepare(std::string_view name,
                                                        const DetectorOptions& options);

  // How many of `available` images a detector gets.
  int SampleSize(const DetectorInfo& detector, const Budget& budget, int available) const;

  // Evaluates, and records the per-image scores, the provenance and the time. Metrics are given by
  // name, or as objects that the registry does not have.
  absl::StatusOr<runner::Evaluation> Evaluate(const runner::Method& method,
                                              const datasets::DatasetPtr& dataset,
                                              const std::vector<std::string>& metrics);
  absl::StatusOr<runner::Evaluation> EvaluateWith(
      const runner::Method& method, const datasets::DatasetPtr& dataset,
      const std::vector<const metrics::Metric*>& metrics);

  // Evaluates every detector that finds what the metrics score, each within the budget.
  absl::StatusOr<std::vector<runner::Evaluation>> EvaluateAll(
      const datasets::DatasetPtr& dataset, const std::vector<std::string>& metrics,
      const Budget& budget);

  // Adds a remark to the report, unless it is there already.
  void Note(const std::string& note);

 private:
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
