#include "detectors/neural/training_data.h"

#include "core/random.h"
#include "core/status_macros.h"
#include "generators/digits/dataset.h"
#include "generators/mirrored_scenes.h"
#include "generators/ornaments/dataset.h"

namespace symbench {

absl::StatusOr<DatasetPtr> GenerateTrainingData(const Recipe& recipe,
                                                const std::filesystem::path& data_dir) {
  const uint64_t seed = Random(recipe.schedule.seed, "training scenes").Bits();
  if (recipe.dataset == "digits") {
    ASSIGN_OR_RETURN(const DigitOptions options, DigitOptionsFrom(data_dir));
    return MakeDigitDataset(options, seed, recipe.scenes);
  }
  if (recipe.dataset == "mirrored_scenes") return MirroredScenes({.seed = seed}, recipe.scenes);
  if (recipe.dataset == "ornament_scenes") return OrnamentScenes({.seed = seed}, recipe.scenes);
  return nullptr;
}

}  // namespace symbench
