#include "runner/method.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/names.h"
#include "core/status_macros.h"
#include "detectors/registry.h"

namespace symbench::runner {

absl::StatusOr<Method> MakeMethod(std::string_view name, const DetectorOptions& options) {
  ASSIGN_OR_RETURN(const DetectorEntry* entry, detectors::FindDetector(name));
  const DetectorInfo& info = entry->info;
  std::string version =
      absl::StrCat(detectors::DetectorVersion(info), " max_results=", options.max_results,
                   info.trained ? DeviceVersion(options.device) : "");
  for (const auto& [setting, value] : options.settings) {
    if (std::ranges::find(info.settings, setting) == info.settings.end()) {
      return absl::InvalidArgumentError(
          absl::StrCat(name, " has no setting '", setting, "'; it takes ",
                       info.settings.empty() ? "none" : ListNames(info.settings)));
    }
    absl::StrAppend(&version, " ", setting, "=", value);
  }
  ASSIGN_OR_RETURN(std::unique_ptr<Detector> detector, entry->make(options));
  Method method = {info, std::move(version), std::move(detector), options.max_results};
  if (options.settings.contains("weights")) method.info.note.clear();
  method.detector->Describe(method.info);
  return method;
}

std::string_view DeviceVersion(Device device) { return device == Device::kCuda ? " cuda" : ""; }

}  // namespace symbench::runner
