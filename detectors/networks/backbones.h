// Loading the frozen backbone of a network from Hugging Face's cache.

#pragma once

#include <memory>
#include <string>
#include "absl/status/statusor.h"
#include "detectors/networks/engine.h"

namespace symbench::detectors::networks {

// Its name in platform/hub.h; empty for none.
std::string HubName(learning::Frozen kind);

// Null for none. Unavailable, with the command that gets it, if it is not in the cache.
absl::StatusOr<std::shared_ptr<const Backbone>> LoadBackbone(learning::Frozen kind,
                                                             const learning::Compute& compute,
                                                             size_t cache_bytes);

}  // namespace symbench::detectors::networks
