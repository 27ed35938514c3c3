#include "detectors/mirror_match/load_engine.h"

#include <map>
#include <mutex>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "detectors/mirror_match/engine_file.h"
#include "io/embedded_library.h"
#include "io/hub/hub.h"
#include "nn/mapped_file.h"

namespace symbench::mirror_match {
namespace {

absl::StatusOr<std::unique_ptr<Backbone>> ReadBackbone(const Design& design) {
  ASSIGN_OR_RETURN(const std::filesystem::path path, FindHubModel(kBackbone));
  ASSIGN_OR_RETURN(const Engine* engine, LoadEngine());
  const absl::StatusOr<nn::TensorFile> file = nn::MapSafetensors(path);
  auto backbone = file.ok() ? engine->LoadBackbone(design, *file) : file.status();
  if (backbone.ok()) return backbone;
  return absl::DataLossError(absl::StrCat(path.string(), ": ", backbone.status().message(),
                                          ". Remove it, and run: symbench fetch ", kBackbone));
}

}  // namespace

absl::StatusOr<const Engine*> LoadEngine() {
  static const auto& entry = *new absl::StatusOr<void*>(
      OpenEmbeddedLibrary(MirrorMatchEngineFile("libengine.so"), "SymbenchMirrorMatchEngine"));
  if (!entry.ok()) return entry.status();
  return reinterpret_cast<decltype(&SymbenchMirrorMatchEngine)>(*entry)();
}

absl::StatusOr<const Backbone*> LoadBackbone(const Design& design) {
  if (design.blocks == 0) return nullptr;
  static std::mutex mutex;
  static auto& loaded = *new std::map<std::pair<int, int>, std::unique_ptr<Backbone>>;
  const std::scoped_lock lock(mutex);
  std::unique_ptr<Backbone>& backbone = loaded[{design.blocks, design.tokens}];
  if (backbone == nullptr) {
    ASSIGN_OR_RETURN(backbone, ReadBackbone(design));
  }
  return backbone.get();
}

}  // namespace symbench::mirror_match
