#include "detectors/gestalt/search.h"

#include <algorithm>
#include <set>
#include <string>

#include "core/primitive.h"
#include "core/status_matchers.h"
#include "detectors/gestalt/derivation.h"
#include "detectors/gestalt/grouping.h"
#include "generators/clutter/scene.h"

namespace symbench::detectors::gestalt {
namespace {

Levels Find(const std::vector<Primitive>& primitives, std::string_view pipeline) {
  return *Search(primitives, {.pipeline = *ParsePipeline(pipeline)});
}

int CountLeaves(const Levels& levels, int level, int index) {
  int leaves = level == 0;
  for (const int part : levels[level].nodes[index].parts)
    leaves += CountLeaves(levels, level - 1, part);
  return leaves;
}

TEST(Search, RecoversEachKindOfTermFromClutter) {
  for (const auto& [pattern, pipeline] : std::vector<std::pair<std::string, std::string>>{
           {"reflection", "reflection"},
           {"frieze7", "frieze"},
           {"rotation3", "rotation"},
           {"rotation8", "rotation"},
           {"lattice3x4", "frieze,lattice"},
           {"rotation5/frieze4", "frieze,rotation"},
           {"reflection/rotation5", "rotation,reflection"}}) {
    for (int i = 0; i < 3; ++i) {
      SCOPED_TRACE(pattern + " " + std::to_string(i));
      ASSERT_OK_AND_ASSIGN(const generators::ClutterScene scene,
                           generators::MakeClutterScene({.pattern = pattern, .clutter = 20}, 1, i));
      const Levels levels = Find(scene.primitives, pipeline);
      const Gestalt& best = levels.back().nodes.at(0).gestalt;
      EXPECT_LT(cv::norm(best.position - scene.foreground.position), 1e-6);
      EXPECT_NEAR(best.assessment, 1, 1e-9);
      EXPECT_EQ(CountLeaves(levels, levels.size() - 1, 0),
                generators::Leaves(scene.foreground).size());
    }
  }
}

TEST(Search, FindsParallels) {
  const Levels levels = Find({{{0, 0}, 40, 0}, {{90, 0}, 40, 0}, {{0, 10}, 40, 0}}, "parallel");
  EXPECT_EQ(DescribeDerivation(levels, 0),
            "parallel at (0.0, 5.0), scale 50.0, orientation 0.0, assessment 1.000\n"
            "  primitive at (0.0, 0.0), scale 40.0, orientation 0.0, assessment 1.000\n"
            "  primitive at (0.0, 10.0), scale 40.0, orientation 0.0, assessment 1.000\n");
}

TEST(Search, ARowIsAlsoKeptWithoutTheClutterAtItsEnd) {
  const Levels levels =
      Find({{{0, 0}, 10}, {{10, 0}, 10}, {{20, 0}, 10}, {{30, 0}, 10}, {{41, 1}, 10, 0.1, 0.7}},
           "frieze");
  EXPECT_EQ(levels[1].nodes.at(0).parts.size(), 4);
  EXPECT_EQ(levels[1].nodes.at(1).parts.size(), 5);
}

TEST(Search, AThresholdKeepsExactlyThePairsAboveItAndCfarTheBestOfThose) {
  const std::vector<Primitive> primitives = generators::MakeClutterScene({}, 1, 0)->primitives;
  ASSERT_OK_AND_ASSIGN(const Levels levels, Search(primitives, {{Operation::kReflection}, {0.2}}));
  std::multiset<double, std::greater<>> expected;
  for (size_t i = 0; i < primitives.size(); ++i) {
    for (size_t j = i + 1; j < primitives.size(); ++j) {
      const double assessment =
          Reflection(levels[0].nodes[i].gestalt, levels[0].nodes[j].gestalt).assessment;
      if (assessment > 0.2) expected.insert(assessment);
    }
  }
  EXPECT_EQ(levels[1].nodes.size(), expected.size());
  const Level best = Find(primitives, "reflection")[1];
  ASSERT_EQ(best.nodes.size(), primitives.size());
  EXPECT_EQ(best.nodes.back().gestalt.assessment,
            *std::next(expected.begin(), primitives.size() - 1));
}

TEST(Search, TheOrderOfThePrimitivesDoesNotMatter) {
  std::vector<Primitive> primitives =
      generators::MakeClutterScene({.pattern = "lattice4x4"}, 1, 0)->primitives;
  const std::string first = DescribeDerivation(Find(primitives, "deep"), 0);
  Random(2).Shuffle(primitives);
  EXPECT_EQ(DescribeDerivation(Find(primitives, "deep"), 0), first);
}

TEST(Search, StaysWithinItsBoundsWhenEverythingGroupsWithEverything) {
  std::vector<Primitive> heap(300, {{5, 5}, 10});
  for (int i = 0; i < 150; ++i) heap[i].position.x = 10 * i;
  ASSERT_OK_AND_ASSIGN(const Levels levels,
                       Search(heap, {Pipeline(2, Operation::kProlongation), {0, 0}, 1000}));
  for (const Level& level : levels) {
    EXPECT_LE(level.nodes.size(), kMaxPrimitives);
    EXPECT_LE(level.evaluations, kMaxPairs);
  }
  EXPECT_EQ(levels.back().nodes.size(), kMaxPrimitives);
  const Level rows = Find(heap, "frieze")[1];
  EXPECT_EQ(std::ranges::max(rows.nodes, {}, [](const Node& node) { return node.parts.size(); })
                .parts.size(),
            kMaxRowLength);
}

TEST(Search, TooFewPrimitivesGiveEmptyLevels) {
  for (const char* pipeline : {"flat", "deep", "rotation", "frieze,lattice,parallel"}) {
    EXPECT_TRUE(Find({}, pipeline).back().nodes.empty());
    EXPECT_TRUE(Find({{}}, pipeline).back().nodes.empty());
  }
  EXPECT_TRUE(Find({{{0, 0}}, {{1, 0}}}, "rotation").back().nodes.empty());
}

TEST(Search, BadInputIsNamed) {
  EXPECT_THAT(ParsePipeline("frieze,reflexion"), FailsWith("'reflexion'", "reflection"));
  EXPECT_THAT(Search({}, {{Operation::kLattice}}), FailsWith("frieze must come just before"));
  EXPECT_THAT(Search({}, {Pipeline(7, Operation::kFrieze)}), FailsWith("length is 7"));
  EXPECT_THAT(Search({}, {.thresholds = {0.5}}), FailsWith("thresholds: 1 given"));
  EXPECT_THAT(Search(std::vector<Primitive>{{}, {.scale_px = 0}}, {}),
              FailsWith("primitive 1: scale is 0"));
  EXPECT_THAT(Search(std::vector<Primitive>(20'001), {}), FailsWith("primitives is 20001"));
}

}  // namespace
}  // namespace symbench::detectors::gestalt
