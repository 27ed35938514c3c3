#include "detectors/networks/shipped.h"

#include "core/status_matchers.h"

#include "platform/scratch_folder.h"

namespace symbench::detectors::networks {
namespace {

TEST(RecipeTest, EveryBuiltInRecipeReadsBackFromItsText) {
  for (const std::string& name : RecipeNames()) {
    ASSERT_OK_AND_ASSIGN(const learning::Recipe recipe, FindRecipe(name));
    const std::string text = learning::RecipeText(recipe);
    EXPECT_EQ(learning::RecipeText(*learning::MakeRecipe(*ParseSettings(text, name))), text);
  }
}

TEST(RecipeTest, ShippedWeightsWereMadeByTheirRecipesAsTheyStand) {
  for (const std::string& name : RecipeNames()) {
    if (name.ends_with("_published")) continue;
    ASSERT_OK_AND_ASSIGN(const learning::Recipe recipe, FindRecipe(name));
    ASSERT_OK_AND_ASSIGN(const std::vector<learning::Weights> all, FindNetworkWeights(name));
    EXPECT_EQ(all.size(),
              name == "unet" || (recipe.architecture.frozen != learning::Frozen::kNone &&
                                 recipe.dataset == "pix2per")
                  ? 5
                  : 1);
    for (const learning::Weights& weights : all) {
      EXPECT_EQ(learning::RecipeText(weights.record->recipe), learning::RecipeText(recipe));
      EXPECT_EQ(weights.record->notes.at("start_sha256"),
                recipe.start.empty() ? "" : FindStart(recipe.start, weights.record->fold)->hash);
    }
  }
}

TEST(RecipeTest, TheControlTakesAsManyStepsAsBothStages) {
  const auto steps = [](const char* name) { return FindRecipe(name)->schedule.steps; };
  EXPECT_EQ(steps("unet_equal_steps"), steps("unet_pretrained") + steps("unet"));
}

TEST(RecipeTest, ChangesComeBeforeAFileAndAFileBeforeWhatItIsLike) {
  const platform::ScratchFolder folder;
  const auto path =
      folder.Write("my.recipe", "\xEF\xBB\xBFlike = unet\r\n\r\nbatch=3 # few\r\nseed = 5");
  ASSERT_OK_AND_ASSIGN(const learning::Recipe recipe, FindRecipe(path, {{"seed", "7"}}));
  EXPECT_EQ(recipe.schedule.seed, 7);
  EXPECT_EQ(recipe.batch, 3);
  EXPECT_EQ(recipe.loss, learning::Loss::kWf1);
}

TEST(RecipeTest, FaultsAreNamed) {
  EXPECT_THAT(FindRecipe("unte"), FailsWith("unknown recipe", "unet"));
  EXPECT_THAT(learning::MakeRecipe({{"bacth", "3"}}), FailsWith("'bacth'", "batch"));
  EXPECT_THAT(learning::MakeRecipe({{"batch", "2.5"}}),
              FailsWith("'2.5'", "whole number from 2 to 256"));
  EXPECT_THAT(learning::MakeRecipe({{"rate", "nan"}}), FailsWith("rate is 'nan'"));
  EXPECT_THAT(learning::MakeRecipe({{"loss", "l2"}}), FailsWith("squared_error"));
  EXPECT_THAT(FindRecipe("unet", {{"side_px", "100"}}), FailsWith("multiples of 16"));
}

}  // namespace
}  // namespace symbench::detectors::networks
