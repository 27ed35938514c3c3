// What every call of the library takes: where data is, and how the work is done.

#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "absl/status/statusor.h"
#include "core/parallel.h"
#include "datasets/dataset.h"
#include "runner/find_dataset.h"
#include "runner/work.h"

namespace symbench::api {

struct Options {
  std::filesystem::path data_folder = runner::DefaultDataFolder();
  // All cores, the CPU, and no cache. For one, set `work.cache = runner::Cache(folder)`.
  runner::WorkOptions work = {.jobs = AvailableCores()};
  // Is told what a person would want to know meanwhile, such as that a download has begun.
  std::function<void(const std::string& remark)> notify = [](const std::string& /*remark*/) {};
};

// A folder under the data folder, a generated set, or the path of a folder, tried in that order.
inline absl::StatusOr<datasets::DatasetPtr> OpenDataset(const std::string& name,
                                                        const Options& options = {}) {
  return runner::OpenDataset(name, options.data_folder);
}

}  // namespace symbench::api
