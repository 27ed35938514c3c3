#include "learning/generated_data.h"

#include "core/random.h"
#include "core/status_macros.h"
#include "generators/digits/dataset.h"
#include "generators/mirrored_scenes.h"
#include "generators/ornaments/dataset.h"
#include "generators/ornaments/material.h"
#include "generators/ornaments/photo_material.h"
#include "generators/pasted_scenes.h"
#include "learning/views.h"

namespace symbench::learning {
namespace {

constexpr double kPaintedShare = 0.2;

absl::StatusOr<datasets::Sample> MixedScene(int index, const generators::PhotoMaterial& photos) {
  absl::Status status;
  const generators::MaterialSource material = [&](cv::Size size, Random& random) {
    return random.Chance(kPaintedShare) ? generators::PaintedMaterial(size, random)
                                        : photos.Draw(size, random, status);
  };
  const Random random(kTrainingDataSeed, "scene", index);
  const auto pasted = [&](generators::PastedKind kind) {
    return generators::MakePastedScene(kind, material, random);
  };
  const auto ornament = [&](generators::OrnamentKind kind) {
    return generators::MakeOrnamentScene(kind, material, random);
  };
  generators::OrnamentScene scene;
  switch (index % 16) {
    case 0:
    case 1:
    case 2:
    case 3:
      scene = pasted(generators::PastedKind::kCutOuts);
      break;
    case 4:
    case 5:
      scene = pasted(generators::PastedKind::kWhole);
      break;
    case 6:
    case 7:
      scene = pasted(generators::PastedKind::kShapes);
      break;
    case 8:
    case 9:
      scene = pasted(generators::PastedKind::kNothing);
      break;
    case 10:
      scene = ornament(generators::OrnamentKind::kDihedral);
      break;
    case 11:
      scene = ornament(generators::OrnamentKind::kCyclic);
      break;
    case 12:
    case 13:
      scene = ornament(generators::OrnamentKind::kSeveral);
      break;
    case 14:
      scene = ornament(index / 16 % 2 == 0 ? generators::OrnamentKind::kWallpaper
                                           : generators::OrnamentKind::kFrieze);
      break;
    default:
      return generators::MakeMirroredScene({.seed = kTrainingDataSeed}, index / 16);
  }
  RETURN_IF_ERROR(status);
  return datasets::Sample{io::Image(scene.image), std::move(scene.truth)};
}

class MixedScenes : public datasets::Dataset {
 public:
  MixedScenes(SceneMixture mixture, int count)
      : datasets::Dataset({.name = "mixed_scenes",
                           .items = datasets::NumberedItems("mixed", count),
                           .labels_centres = true}),
        mixture_(std::move(mixture)) {}

  absl::StatusOr<datasets::Sample> Load(int index) const override { return mixture_(index); }

 private:
  SceneMixture mixture_;
};

}  // namespace

absl::StatusOr<datasets::DatasetPtr> GenerateTrainingData(const Recipe& recipe,
                                                          const std::filesystem::path& data_dir) {
  const uint64_t seed = Random(recipe.schedule.seed, "training scenes").Bits();
  if (recipe.dataset == "digits") {
    ASSIGN_OR_RETURN(const generators::DigitOptions options,
                     generators::DigitOptionsFrom(data_dir));
    return generators::MakeDigitDataset(options, seed, recipe.scenes);
  }
  if (recipe.dataset == "mirrored_scenes")
    return generators::MirroredScenes({.seed = seed}, recipe.scenes);
  if (recipe.dataset == "ornament_scenes")
    return generators::OrnamentScenes({.seed = seed}, recipe.scenes);
  if (recipe.dataset == "mixed_scenes") {
    std::error_code ignored;
    const std::filesystem::path photos = data_dir / "photos";
    ASSIGN_OR_RETURN(
        SceneMixture mixture,
        OpenSceneMixture(std::filesystem::is_directory(photos, ignored) ? photos : ""));
    return std::make_shared<MixedScenes>(std::move(mixture), recipe.scenes);
  }
  return nullptr;
}

absl::StatusOr<SceneMixture> OpenSceneMixture(const std::filesystem::path& photos) {
  ASSIGN_OR_RETURN(generators::PhotoMaterial material, generators::PhotoMaterial::Open(photos));
  return [material = std::move(material)](int index) { return MixedScene(index, material); };
}

}  // namespace symbench::learning
