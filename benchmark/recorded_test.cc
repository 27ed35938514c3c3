#include "benchmark/recorded.h"

#include "benchmark/findings.h"
#include "core/status_matchers.h"
#include "io/scratch_folder.h"

namespace symbench {
namespace {

pb::Experiment Findings(const Estimate& estimate, const std::string& row = "loy") {
  pb::Experiment findings;
  AddRow(AddTable(findings, {.name = "t", .columns = {"All"}}), row, {EstimateCell(estimate)});
  return findings;
}

TEST(Recorded, NoticesAMovedScoreAChangedCountAndAnEmptyComparison) {
  const ScratchFolder folder;
  const auto record = folder.Write("e.csv", Record(Findings({0.3, 0.28, 0.32, 40})));
  EXPECT_THAT(*Departures(Findings({.value = 0.305, .n = 40}), record), testing::IsEmpty());
  EXPECT_THAT(*Departures(Findings({.value = 0.315, .n = 40}), record),
              testing::ElementsAre(testing::HasSubstr("t / loy / All is 0.3150")));
  EXPECT_EQ(Departures(Findings({.value = 0.3, .n = 39}), record)->size(), 1);
  EXPECT_EQ(Departures(Findings({.n = 40}), record)->size(), 1);
  EXPECT_EQ(Departures(Findings({.value = 0.3, .n = 40}, "other"), record)->size(), 1);
}

TEST(Findings, AFigureIsReproducedOnlyWithinItsTolerance) {
  EXPECT_EQ(Checked(NumberCell(0.2422), 0.242, 0.0005).published().verdict(), pb::REPRODUCED);
  EXPECT_EQ(Checked(NumberCell(0.2426), 0.242, 0.0005).published().verdict(), pb::DIFFERS);
  EXPECT_EQ(Checked(NumberCell(kUndefined), 0, 0.0005).published().verdict(), pb::DIFFERS);
}

}  // namespace
}  // namespace symbench
