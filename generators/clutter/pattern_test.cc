#include "generators/clutter/pattern.h"

#include "core/status_matchers.h"

namespace symbench::generators {
namespace {

Term MakeTerms(std::string_view text) {
  Random random(1);
  return LayOut(*ParsePattern(text), random);
}

TEST(Pattern, EachHasTheMirrorAxesThatItsSymmetryGives) {
  for (const auto& [text, axes] :
       std::vector<std::pair<std::string, int>>{{"reflection", 1},
                                                {"frieze4", 2},
                                                {"rotation5", 5},
                                                {"rotation8", 8},
                                                {"lattice3x3", 2},
                                                {"rotation5/frieze4", 5},
                                                {"frieze3/reflection", 1},
                                                {"lattice2x2/rotation4", 4},
                                                {"reflection/reflection/rotation3", 1},
                                                {"frieze2/rotation3", 1}}) {
    EXPECT_EQ(MirrorDirections(MakeTerms(text)).size(), axes) << text;
  }
}

TEST(Pattern, ATermHoldsItsHierarchyWithinItsDiameter) {
  const Term star = MakeTerms("rotation5/lattice2x3/frieze4");
  EXPECT_EQ(star.arrangement, Arrangement::kRotation);
  ASSERT_EQ(star.parts.size(), 5);
  EXPECT_EQ(star.parts[0].rows, 2);
  EXPECT_EQ(star.parts[0].parts[5].arrangement, Arrangement::kFrieze);
  EXPECT_EQ(Leaves(star).size(), 120);
  ForEachTerm(star, [](const Term& whole) {
    for (const Term* leaf : Leaves(whole)) {
      EXPECT_LE(2 * cv::norm(leaf->position - whole.position) + 1, whole.scale_px + 1e-9);
    }
  });
}

TEST(Pattern, BadLevelsAreNamed) {
  for (const std::string level : {"", "frieze", "frieze1", "rotation2", "lattice3", "lattice2x2x2",
                                  "rotation99999999999", "star"}) {
    EXPECT_THAT(ParsePattern("frieze2/" + level), FailsWith("the level '" + level + "'"));
  }
  EXPECT_THAT(ParsePattern("lattice32x32/reflection"), FailsWith("more than 1024 primitives"));
}

}  // namespace
}  // namespace symbench::generators
