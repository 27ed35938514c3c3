// Clutter scenes with their ground-truth terms, in a protobuf file (scene.proto).

#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "generators/clutter/scene.h"

namespace symbench::generators {

std::string SerialiseClutterScenes(std::span<const ClutterScene> scenes);

// Gives back exactly what was written. Fails, naming the file and the scene, on anything else.
absl::StatusOr<std::vector<ClutterScene>> ReadClutterScenes(const std::filesystem::path& path);

}  // namespace symbench::generators
