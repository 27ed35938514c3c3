#include "detectors/mirror_match/backbone.h"

#include <map>
#include <mutex>
#include <tuple>
#include <utility>

#include "core/status_macros.h"
#include "nn/mapped_file.h"
#include "platform/hub.h"

namespace symbench::detectors::mirror_match {
namespace {

absl::StatusOr<std::unique_ptr<Backbone>> ReadBackbone(const Recipe& recipe, Device device) {
  ASSIGN_OR_RETURN(const std::filesystem::path path, platform::FindHubModel(kBackbone));
  ASSIGN_OR_RETURN(const Engine* engine, LoadEngine());
  const absl::StatusOr<nn::TensorFile> file = nn::MapSafetensors(path);
  auto backbone = file.ok() ? engine->LoadBackbone(recipe, *file, device) : file.status();
  if (backbone.ok() || absl::IsFailedPrecondition(backbone.status())) return backbone;
  return platform::DamagedHubModel(kBackbone, backbone.status());
}

}  // namespace

absl::StatusOr<const Backbone*> LoadBackbone(const Recipe& recipe, Device device) {
  if (recipe.blocks == 0) return nullptr;
  static std::mutex mutex;
  static auto& loaded = *new std::map<std::tuple<int, int, Device>, std::unique_ptr<Backbone>>;
  const std::scoped_lock lock(mutex);
  std::unique_ptr<Backbone>& backbone = loaded[{recipe.blocks, recipe.tokens, device}];
  if (backbone == nullptr) {
    ASSIGN_OR_RETURN(backbone, ReadBackbone(recipe, device));
  }
  return backbone.get();
}

}  // namespace symbench::detectors::mirror_match
