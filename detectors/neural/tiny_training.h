// For tests: a run that takes about a second.

#pragma once

#include <filesystem>
#include <utility>

#include "detectors/neural/shipped.h"
#include "detectors/neural/trainer.h"
#include "generators/mirrored_scenes.h"

namespace symbench {

// A built-in recipe cut down to a few steps on 20 small scenes with one upright axis each.
inline TrainingRequest TinyRequest(const std::filesystem::path& path, Settings changes = {},
                                   const std::string& recipe = "unet_scratch") {
  changes.merge(Settings{{"side_px", "32"},
                         {"batch", "4"},
                         {"epochs", "0"},
                         {"steps", "6"},
                         {"validations", "2"},
                         {"width", "16"},
                         {"max_width", "16"},
                         {"max_blocks", "1"},
                         {"head_width", "16"},
                         {"backbone", ""}});
  const MirroredSceneOptions scenes = {
      .size = {96, 64}, .most_objects = 1, .axis_angle_rad = kPi / 2, .clutter_shapes = 0};
  return {.recipe = FindRecipe(recipe, std::move(changes)).value(),
          .dataset = MirroredScenes(scenes, 20).value(),
          .output = {.path = path},
          .precision = Precision::kFloat32};
}

}  // namespace symbench
