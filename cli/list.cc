// symbench list

#include <algorithm>
#include <iostream>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "benchmark/registry.h"
#include "cli/command.h"
#include "cli/fetchables.h"
#include "datasets/layouts.h"
#include "detectors/registry.h"
#include "generators/registry.h"
#include "metrics/registry.h"
#include "platform/hub.h"
#include "runner/find_dataset.h"

namespace symbench::cli {
namespace {

void Line(std::string_view name, std::string_view text) {
  std::cout << absl::StrFormat("  %-22s %s\n", name, text);
}

void ListExperiments(const Shared& shared) {
  std::cout << "Experiments\n";
  for (const benchmark::Experiment& experiment : benchmark::AllExperiments()) {
    const std::optional<benchmark::Need> need =
        benchmark::UnmetNeed(experiment, shared.data_folder);
    Line(experiment.name, experiment.title + (need ? " [needs " + need->folder + "]" : ""));
  }
}

void ListDetectors(const Shared& /*shared*/) {
  std::cout << "Detectors\n";
  for (const DetectorEntry& entry : detectors::AllDetectors()) {
    const DetectorInfo& info = entry.info;
    Line(info.name,
         absl::StrCat(
             info.summary, info.name == detectors::DefaultDetector() ? " [default]" : "",
             info.settings.empty() ? "" : "; settings: ", absl::StrJoin(info.settings, ", ")));
  }
}

void ListMetrics(const Shared& /*shared*/) {
  std::cout << "Metrics\n";
  for (const metrics::MetricEntry& metric : metrics::AllMetrics())
    Line(metric.name, metric.summary);
}

void ListModels(const Shared& /*shared*/) {
  std::cout << "Pretrained models\n";
  for (const platform::HubModel& model : platform::HubModels()) {
    Line(model.name,
         platform::FindHubModel(model.name).ok()
             ? "present: " + model.summary
             : absl::StrCat("absent: ", model.summary, "; `symbench fetch ", model.name, "`"));
  }
}

void ListDatasets(const Shared& shared) {
  std::cout << "Data sets (real ones under " << shared.data_folder.string() << ")\n";
  for (const generators::GeneratedSet& set : generators::AllGeneratedSets())
    Line(set.name, "generated: " + set.summary);
  const std::vector<std::string> present = runner::PresentFolders(shared.data_folder);
  for (const std::string& name : present) {
    const absl::StatusOr<datasets::DatasetPtr> dataset =
        datasets::OpenFolder(shared.data_folder / name);
    Line(name, dataset.ok() ? absl::StrCat("present: ", (*dataset)->size(), " labelled images")
               : absl::IsNotFound(dataset.status())
                   ? "present, with no labels to score by"
                   : absl::StrCat("faulty: ", dataset.status().message()));
  }
  for (const Fetchable& fetchable : AllFetchables()) {
    if (std::ranges::count(present, fetchable.name) > 0) continue;
    Line(fetchable.name,
         absl::StrCat("absent: ", fetchable.summary, "; `symbench fetch ", fetchable.name, "`"));
  }
}

}  // namespace

Action DeclareList(CLI::App& command) {
  const std::map<std::string, void (*)(const Shared&)> lists = {{"datasets", ListDatasets},
                                                                {"detectors", ListDetectors},
                                                                {"experiments", ListExperiments},
                                                                {"metrics", ListMetrics},
                                                                {"models", ListModels}};
  auto kind = std::make_shared<std::string>();
  command.add_option("kind", *kind, "Only these")->check(CLI::IsMember(lists));
  return [kind, lists](const Shared& shared) {
    for (const auto& [name, list] : lists) {
      if (kind->empty() || *kind == name) list(shared);
    }
    return absl::OkStatus();
  };
}

}  // namespace symbench::cli
