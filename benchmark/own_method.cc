#include "benchmark/own_method.h"

#include <set>
#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "detectors/registry.h"
#include "runner/external/open_method.h"

namespace symbench::benchmark {

absl::StatusOr<runner::Method> OwnMethod::For(const datasets::DatasetPtr& dataset) const {
  // Only a folder and a built-in detector depend on the data set.
  if (!method.stored() && method.info.package.empty()) return method;
  absl::StatusOr<runner::Method> opened =
      runner::external::OpenMethod(text, {.dataset = dataset, .device = device});
  if (!method.stored()) return opened;
  const bool files = dataset->size() > 0 && !dataset->info().items[0].path.empty();
  if (opened.ok() && files) return opened;
  return absl::UnavailableError(files ? opened.status().message()
                                      : "a folder holds no predictions for generated images.");
}

absl::StatusOr<std::vector<OwnMethod>> OpenOwnMethods(
    const std::vector<std::string>& texts, const runner::external::ProgramOptions& program,
    const runner::WorkOptions& work, runner::Recheck recheck) {
  std::vector<OwnMethod> all;
  std::set<std::string> names;
  for (const std::string& text : texts) {
    if (detectors::FindDetector(text).ok()) continue;
    ASSIGN_OR_RETURN(runner::Method method,
                     runner::external::OpenMethod(text, {.device = work.device}, program));
    if (detectors::FindDetector(method.info.name).ok() || !names.insert(method.info.name).second) {
      return absl::InvalidArgumentError(absl::StrCat(
          "another detector is called '", method.info.name, "'; write LABEL= in front of ", text));
    }
    all.push_back(
        {text, runner::Resumable(std::move(method), "run", work.cache, recheck), work.device});
  }
  return all;
}

}  // namespace symbench::benchmark
