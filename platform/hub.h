// Pretrained models from Hugging Face, each at a pinned revision, through its standard client and
// cache. A model that another tool has cached at that revision is not downloaded again.

#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "platform/environment.h"

namespace symbench::platform {

struct HubModel {
  std::string name{};  // Such as "timm/resnet50.a1_in1k".
  std::string revision{};
  std::string summary{};
  int megabytes = 0;
};

const std::vector<HubModel>& HubModels();

// The cache, by the client's own rule. The client is also told so, and cannot disagree.
std::filesystem::path HubCacheFolder();

// Whether $HF_HUB_OFFLINE forbids downloads.
bool HubIsForbidden();

// The model's safetensors file in the cache. It never
// uses the network: an absent model is Unavailable, with the command that gets it.
absl::StatusOr<std::filesystem::path> FindHubModel(std::string_view name);

// The error for a cached model whose file does not load, for this cause.
absl::Status DamagedHubModel(std::string_view name, const absl::Status& cause);

// Runs `client download` unless the model is cached, and gives its file.
absl::StatusOr<std::filesystem::path> FetchHubModel(
    std::string_view name, const std::string& client = EnvironmentFile("bin/hf"));

}  // namespace symbench::platform
