#include "detectors/neural/recipe.h"

#include "core/status_matchers.h"
#include "detectors/neural/shipped.h"
#include "io/scratch_folder.h"

namespace symbench {
namespace {

TEST(RecipeTest, EveryBuiltInRecipeReadsBackFromItsText) {
  for (const std::string& name : RecipeNames()) {
    ASSERT_OK_AND_ASSIGN(const Recipe recipe, FindRecipe(name));
    const std::string text = RecipeText(recipe);
    EXPECT_EQ(RecipeText(*MakeRecipe(*ParseSettings(text, name))), text);
  }
}

TEST(RecipeTest, ShippedWeightsWereMadeByTheirRecipesAsTheyStand) {
  for (const std::string& name : RecipeNames()) {
    if (name.ends_with("_published")) continue;
    ASSERT_OK_AND_ASSIGN(const Recipe recipe, FindRecipe(name));
    ASSERT_OK_AND_ASSIGN(const std::vector<Weights> all, FindWeights(name));
    EXPECT_EQ(all.size(), name == "unet" ? 5 : 1);
    for (const Weights& weights : all) {
      EXPECT_EQ(RecipeText(weights.record->recipe), RecipeText(recipe));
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
  const ScratchFolder folder;
  const auto path =
      folder.Write("my.recipe", "\xEF\xBB\xBFlike = unet\r\n\r\nbatch=3 # few\r\nseed = 5");
  ASSERT_OK_AND_ASSIGN(const Recipe recipe, FindRecipe(path, {{"seed", "7"}}));
  EXPECT_EQ(recipe.schedule.seed, 7);
  EXPECT_EQ(recipe.batch, 3);
  EXPECT_EQ(recipe.loss, Loss::kWf1);
}

TEST(RecipeTest, FaultsAreNamed) {
  EXPECT_THAT(FindRecipe("unte"), FailsWith("unknown recipe", "unet"));
  EXPECT_THAT(MakeRecipe({{"bacth", "3"}}), FailsWith("'bacth'", "batch"));
  EXPECT_THAT(MakeRecipe({{"batch", "2.5"}}), FailsWith("'2.5'", "whole number from 2 to 256"));
  EXPECT_THAT(MakeRecipe({{"rate", "nan"}}), FailsWith("rate is 'nan'"));
  EXPECT_THAT(MakeRecipe({{"loss", "l2"}}), FailsWith("squared_error"));
  EXPECT_THAT(FindRecipe("unet", {{"side_px", "100"}}), FailsWith("multiples of 16"));
  EXPECT_THAT(ParseSettings("a = 1\nb\n", "my.recipe"), FailsWith("my.recipe, line 2"));
  EXPECT_THAT(ParseSettings("a = 1\na = 2", "my.recipe"), FailsWith("'a' is set twice"));
}

}  // namespace
}  // namespace symbench
