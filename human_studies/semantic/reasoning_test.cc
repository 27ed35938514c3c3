// The rules, through a real Prolog, on elements written here. No network is needed.

#include <algorithm>
#include <cstdlib>

#include "core/random.h"
#include "core/status_matchers.h"
#include "human_studies/semantic/explanation.h"
#include "platform/scratch_folder.h"

namespace symbench::human_studies::semantic {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

// Joints are given as shares of the box's height from its centre, in the order of kJoints.
SceneElement Person(double x, const std::map<int, Point>& joints) {
  SceneElement person{"person", {x - 40, 100, 80, 200}, Pose{}};
  for (const auto& [joint, place] : joints) (*person.pose)[joint] = Point(x, 200) + 200 * place;
  return person;
}

// The paper's example, about x = 300: two people on a central bench, and a third on the left. Each
// of the two raises the inner arm; one has crossed legs, and both look to the right.
std::vector<SceneElement> Bench() {
  const auto sitter = [](double x, double inward, double ankle_x) {
    const int inner_wrist = inward > 0 ? 9 : 10;
    return Person(x, {{0, {0.05, -0.4}},
                      {3, {0.04, -0.4}},
                      {4, {-0.04, -0.4}},
                      {5, {0.1, -0.3}},
                      {6, {-0.1, -0.3}},
                      {inner_wrist, {0.2 * inward, -0.4}},
                      {15, {ankle_x, 0.45}},
                      {16, {-ankle_x, 0.45}}});
  };
  return {
      {"bench", {180, 200, 240, 100}}, sitter(245, 1, 0.1), sitter(357, -1, -0.1), Person(60, {})};
}

class ReasoningTest : public testing::Test {
 protected:
  ReasoningTest() { setenv("HF_HUB_CACHE", folder.path().c_str(), 1); }

  absl::Status Load(const std::vector<SceneElement>& objects, const PrologOptions& options = {},
                    const Segment& axis = {{300, 0}, {300, 400}}) {
    ASSIGN_OR_RETURN(const auto model, SemanticModel::Open({}, {}));
    ASSIGN_OR_RETURN(const View view, View::Make(image, axis));
    ASSIGN_OR_RETURN(description,
                     DescribeImage(*model, image, view, {{{ElementKind::kObject, objects}}}, 1));
    ASSIGN_OR_RETURN(prolog, Prolog::Start(options));
    return prolog->Tell(description.facts);
  }

  std::vector<std::string> Ask(const std::string& goal) const {
    const absl::StatusOr<std::vector<Solution>> solutions = prolog->Solve(goal);
    if (!solutions.ok()) return {solutions.status().ToString()};
    std::vector<std::string> lines(solutions->size());
    std::ranges::transform(*solutions, lines.begin(), ToText);
    return lines;
  }

  platform::ScratchFolder folder;
  io::Image image{cv::Mat1b::zeros(601, 601)};
  Description description;
  std::unique_ptr<Prolog> prolog;
};

TEST_F(ReasoningTest, ThePapersBenchExampleHolds) {
  ASSERT_OK(Load(Bench()));
  EXPECT_THAT(Ask("symmetrical_objects(S)"),
              UnorderedElementsAre("S = [bench_1]", "S = [person_1, person_2]"));
  EXPECT_THAT(Ask("non_symmetrical_objects(E)"), ElementsAre("E = person_3"));
  EXPECT_THAT(Ask("non_symmetrical_element(E), orientation(E, O)"),
              ElementsAre("E = person_3, O = left"));
  EXPECT_THAT(Ask("symmetrical_body_pose(S, P)"),
              ElementsAre("S = [person_1, person_2], P = [upper_body]"));
  EXPECT_THAT(Ask("non_symmetrical_body_pose(_, P)"), ElementsAre("P = [legs, facing_direction]"));
  // The pair is 2 px off, over a diagonal of 215.4, in one of three terms; the bench is exact.
  EXPECT_THAT(*prolog->Numbers("symmetrical_objects_stats(N, S, D, V)"),
              ElementsAre(4, 3, testing::DoubleNear(2 / 215.4 / 3 / 2, 1e-4), 1));
  EXPECT_THAT(*ExplainInWords(*prolog),
              HasSubstr("Breaks: person_3, on the left, has no partner."));
}

TEST_F(ReasoningTest, AMissingNetworkLeavesPatchesOutAndSaysSo) {
  ASSERT_OK(Load(Bench()));
  EXPECT_THAT(description.omissions, ElementsAre(HasSubstr("./symbench fetch timm/resnet18")));
  EXPECT_THAT(Ask("symmetry_stats(A, B, C, D)"), IsEmpty());
  EXPECT_THAT(Ask("perceptual_similarity(S, V)"), IsEmpty());
}

TEST_F(ReasoningTest, MirroringOrTurningAllElementsChangesNoStatistic) {
  Random random(1);
  std::vector<SceneElement> objects, mirrored, rotated;
  for (int i = 0; i < 60; ++i) {
    const cv::Rect2d box(random.Integer(0, 480), random.Integer(0, 200), random.Integer(60, 120),
                         random.Integer(60, 120));
    const std::string label = std::array{"dog", "cat", "pizza"}[i % 3];
    objects.push_back({label, box});
    mirrored.push_back({label, {600 - box.br().x, box.y, box.width, box.height}});
    rotated.push_back({label, {box.y, box.x, box.height, box.width}});
  }
  const char* const goal = "object_features(A, B, C, D, E, F)";
  ASSERT_OK(Load(objects));
  const std::vector<std::string> expected = Ask(goal);
  ASSERT_THAT(Ask("symmetrical_objects([_, _]), non_symmetrical_objects(_)"), ElementsAre("true"));
  ASSERT_OK(Load(mirrored));
  EXPECT_EQ(Ask(goal), expected);
  ASSERT_OK(Load(rotated, {}, {{0, 300}, {400, 300}}));
  EXPECT_EQ(Ask(goal), expected);
}

TEST_F(ReasoningTest, AUsersRulesAddPredicatesAndChangeThresholds) {
  ASSERT_OK(Load(Bench(), {{folder.Write("my é's.pl",
                                         "\xEF\xBB\xBFthreshold(legs, 0.5).\r\nlonely(E, 'é') :- "
                                         "non_symmetrical_objects(E).\r\n")}}));
  EXPECT_THAT(Ask("?- lonely(E, W)."), ElementsAre("E = person_3, W = é"));
  EXPECT_THAT(Ask("symmetrical_body_pose(_, P)"), ElementsAre("P = [upper_body, legs]"));
}

TEST_F(ReasoningTest, SolutionsAreDistinctAndNoneIsNoError) {
  ASSERT_OK(Load(Bench()));
  EXPECT_THAT(Ask("element(_, _, Class, _), write(noise), nl"),
              ElementsAre("Class = bench", "Class = person"));
  EXPECT_THAT(Ask("element(_, _, zebra, _)"), IsEmpty());
}

TEST_F(ReasoningTest, TextStaysText) {
  ASSERT_OK_AND_ASSIGN(prolog, Prolog::Start());
  const std::vector<SceneElement> patches = {{"'). halt. %\\\n\t`\"", {0, 0, 9, 9}}};
  ASSERT_OK(prolog->Tell(Facts(ElementKind::kPatch, patches, {}, 0)));
  EXPECT_THAT(Ask("element(E, _, _C, _), atom_length(_C, N)"), ElementsAre("E = patch_1, N = 16"));
}

TEST_F(ReasoningTest, EachFaultIsNamedWithItsPlace) {
  EXPECT_THAT(Load({}, {{folder.Write("bad.pl", "good(1).\n\nbad(X :- .\n")}}),
              FailsWith("bad.pl", "line 3", "Syntax error"));
  EXPECT_THAT(Load({}, {{folder.Write("call.pl", "a.\n:- no_such(1).\n")}}),
              FailsWith("call.pl", "line 2", "no_such/1"));
  ASSERT_OK(Load(Bench(), {{folder.Write("deep.pl", "deep(X) :- deep(Y), X is Y + 1.\n")}, 100}));
  EXPECT_THAT(prolog->Solve("element(A, B C)"),
              FailsWith("element(A, B C)", "character 1", "Syntax error"));
  EXPECT_THAT(prolog->Solve("symmetric_element(E)"), FailsWith("symmetric_element/1"));
  EXPECT_THAT(prolog->Solve(" "), FailsWith("empty"));
  EXPECT_THAT(prolog->Solve("deep(X)"), FailsWith("endless recursion"));
  EXPECT_THAT(prolog->Solve("between(1, inf, X)"), FailsWith("more than 100000 solutions"));
}

TEST_F(ReasoningTest, WhatNeverEndsIsStopped) {
  EXPECT_THAT(Load({}, {{folder.Write("loop.pl", ":- repeat, fail.\n")}, 0.2}),
              FailsWith("loop.pl", "no answer in 0.2 s"));
  ASSERT_OK(Load({}, {.time_limit_s = 0.2}));
  EXPECT_THAT(prolog->Solve("repeat, fail"), FailsWith("`repeat, fail`", "no answer in 0.2 s"));
}

}  // namespace
}  // namespace symbench::human_studies::semantic
