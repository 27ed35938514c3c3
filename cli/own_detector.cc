#include "cli/own_detector.h"

#include <chrono>
#include <filesystem>
#include <iostream>

#include "detectors/mirror_match/design.h"
#include "detectors/registry.h"
#include "io/file.h"
#include "io/hub/hub.h"

namespace symbench {
namespace {

using mirror_match::kBackbone, mirror_match::kName;

void TryToFetchBackbone() {
  const std::filesystem::path failure = HomeFolder() / "backbone_download_failed";
  std::error_code never_failed;
  const auto failed_at = std::filesystem::last_write_time(failure, never_failed);
  if (!never_failed &&
      std::filesystem::file_time_type::clock::now() - failed_at < std::chrono::days(1))
    return;
  std::cerr << "symbench: downloading " << kBackbone << " for " << kName << " (88 MB, once)\n";
  if (!FetchHubModel(kBackbone).ok()) WriteFile(failure, "").IgnoreError();
}

}  // namespace

std::string ReadyDetector(const std::string& chosen) {
  if ((chosen.empty() || chosen == kName) && !FindHubModel(kBackbone).ok()) TryToFetchBackbone();
  if (!chosen.empty()) return chosen;
  const std::string_view name = DefaultDetector();
  if (name != kName) {
    std::cerr << "symbench: using " << name << ", since " << kName
              << " lacks its backbone. Get it with: ./symbench fetch " << kBackbone << "\n";
  }
  return std::string(name);
}

}  // namespace symbench
