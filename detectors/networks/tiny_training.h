// For tests: a run that takes about a second.

#pragma once

#include <filesystem>
#include <utility>

#include "core/status_macros.h"
#include "detectors/networks/shipped.h"
#include "detectors/networks/training.h"
#include "generators/mirrored_scenes.h"

namespace symbench::detectors::networks {

struct TinyRun : NetworkRun {
  learning::RunOutput output{};
};

inline absl::StatusOr<learning::TrainingOutcome> TrainWeights(const TinyRun& run) {
  ASSIGN_OR_RETURN(const learning::TrainingTask task, MakeTask(run));
  return learning::Train(task, run.output);
}

// A built-in recipe cut down to a few steps on 20 small scenes with one vertical axis each.
inline TinyRun TinyRequest(const std::filesystem::path& path, Settings changes = {},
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
                         {"frozen", "none"},
                         {"backbone", ""}});
  const generators::MirroredSceneOptions scenes = {
      .size = {96, 64}, .max_objects = 1, .axis_angle_rad = kPi / 2, .clutter_shapes = 0};
  return {{.recipe = FindRecipe(recipe, std::move(changes)).value(),
           .dataset = generators::MirroredScenes(scenes, 20).value()},
          {.path = path}};
}

}  // namespace symbench::detectors::networks
