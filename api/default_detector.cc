#include "api/default_detector.h"

#include <chrono>
#include <filesystem>

#include "absl/strings/str_cat.h"
#include "detectors/mirror_match/recipe.h"
#include "detectors/registry.h"
#include "platform/file.h"
#include "platform/hub.h"

namespace symbench::api {
namespace {

using detectors::mirror_match::kBackbone, detectors::mirror_match::kName;

void TryToFetchBackbone(const DetectorInfo& detector, const Options& options) {
  if (detector.backbone.empty() || platform::HubIsForbidden() ||
      platform::FindHubModel(detector.backbone).ok())
    return;
  const std::filesystem::path failure = platform::HomeFolder() / "backbone_download_failed";
  std::error_code never_failed;
  const auto failed_at = std::filesystem::last_write_time(failure, never_failed);
  if (!never_failed &&
      std::filesystem::file_time_type::clock::now() - failed_at < std::chrono::hours(1))
    return;
  const int megabytes =
      std::ranges::find(platform::HubModels(), detector.backbone, &platform::HubModel::name)
          ->megabytes;
  options.notify(absl::StrCat("downloading ", detector.backbone, " for ", detector.name, " (",
                              megabytes, " MB, once)"));
  if (!platform::FetchHubModel(detector.backbone).ok())
    platform::WriteFile(failure, "").IgnoreError();
}

}  // namespace

void FetchBackbone(std::string_view detector, const Options& options) {
  std::string_view name = detector.substr(0, detector.find(':'));
  name = name.substr(name.find('=') + 1);
  if (const auto entry = detectors::FindDetector(name); entry.ok())
    TryToFetchBackbone((*entry)->info, options);
}

std::string ReadyDetector(const std::string& chosen, const Options& options) {
  FetchBackbone(chosen.empty() ? kName : chosen, options);
  if (!chosen.empty()) return chosen;
  const std::string_view name = detectors::DefaultDetector();
  if (name != kName) {
    options.notify(absl::StrCat("using ", name, ", since ", kName,
                                " lacks its backbone. Get it with: ./symbench fetch ", kBackbone));
  }
  return std::string(name);
}

}  // namespace symbench::api
