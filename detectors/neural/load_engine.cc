#include "detectors/neural/load_engine.h"

#include "detectors/neural/engine_file.h"
#include "io/embedded_library.h"

namespace symbench {

absl::StatusOr<const Engine*> LoadEngine() {
  static const auto& entry =
      *new absl::StatusOr<void*>(OpenEmbeddedLibrary(EngineFile("libengine.so"), "SymbenchEngine"));
  if (!entry.ok()) return entry.status();
  return reinterpret_cast<decltype(&SymbenchEngine)>(*entry)();
}

}  // namespace symbench
