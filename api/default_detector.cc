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

void TryToFetchBackbone(const Options& options) {
  if (platform::HubIsForbidden()) return;
  const std::filesystem::path failure = platform::HomeFolder() / "backbone_download_failed";
  std::error_code never_failed;
  const auto failed_at = std::filesystem::last_write_time(failure, never_failed);
  if (!never_failed &&
      std::filesystem::file_time_type::clock::now() - failed_at < std::chrono::hours(1))
    return;
  options.notify(absl::StrCat("downloading ", kBackbone, " for ", kName, " (88 MB, once)"));
  if (!platform::FetchHubModel(kBackbone).ok()) platform::WriteFile(failure, "").IgnoreError();
}

}  // namespace

std::string ReadyDetector(const std::string& chosen, const Options& options) {
  if ((chosen.empty() || chosen.substr(0, chosen.find(':')) == kName) &&
      !platform::FindHubModel(kBackbone).ok())
    TryToFetchBackbone(options);
  if (!chosen.empty()) return chosen;
  const std::string_view name = detectors::DefaultDetector();
  if (name != kName) {
    options.notify(absl::StrCat("using ", name, ", since ", kName,
                                " lacks its backbone. Get it with: ./symbench fetch ", kBackbone));
  }
  return std::string(name);
}

}  // namespace symbench::api
