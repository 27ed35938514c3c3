#include "detectors/networks/backbones.h"

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "nn/mapped_file.h"
#include "platform/hub.h"

namespace symbench::detectors::networks {

std::string HubName(learning::Frozen kind) {
  switch (kind) {
    case learning::Frozen::kResNet50:
      return "timm/resnet50.a1_in1k";
    case learning::Frozen::kVgg16:
      return "timm/vgg16.tv_in1k";
    case learning::Frozen::kDinov2:
      return "facebook/dinov2-small";
    case learning::Frozen::kNone:
      break;
  }
  return "";
}

absl::StatusOr<std::shared_ptr<const Backbone>> LoadBackbone(learning::Frozen kind,
                                                             const learning::Compute& compute,
                                                             size_t cache_bytes) {
  if (kind == learning::Frozen::kNone) return nullptr;
  ASSIGN_OR_RETURN(const std::filesystem::path path, platform::FindHubModel(HubName(kind)));
  ASSIGN_OR_RETURN(const Engine* engine, LoadEngine());
  const absl::StatusOr<nn::TensorFile> file = nn::MapSafetensors(path);
  auto backbone =
      file.ok() ? engine->LoadBackbone(kind, *file, compute, cache_bytes) : file.status();
  if (backbone.ok() || absl::IsFailedPrecondition(backbone.status())) return backbone;
  return platform::DamagedHubModel(HubName(kind), backbone.status());
}

}  // namespace symbench::detectors::networks
