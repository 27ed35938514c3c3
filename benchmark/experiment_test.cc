#include "benchmark/experiment.h"

#include "core/status_macros.h"
#include "generators/mirrored_scenes.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "runner/result_builders.h"

namespace symbench::benchmark {
namespace {

using testing::HasSubstr;

// Every detector that takes 0.02 seconds or less, on 10 small scenes and on one half of them.
absl::Status RunOnScenes(Context& context) {
  ASSIGN_OR_RETURN(const datasets::DatasetPtr scenes,
                   generators::MirroredScenes({.size = {96, 96}}, kMinImages));
  ASSIGN_OR_RETURN(const std::vector<runner::Evaluation> evaluations,
                   context.EvaluateAll(scenes, {"wf1"}, {.smoke_s = 0.2}));
  pb::Table& table =
      runner::AddTable(context.section(), {.name = "wf1", .columns = {"All", "Single"}});
  for (const runner::Evaluation& evaluation : evaluations) {
    runner::AddRow(
        table, evaluation.method.info,
        {runner::EstimateCell(runner::Summary(evaluation, "wf1")),
         runner::Comparable(runner::EstimateCell(runner::Summary(evaluation, "wf1", "single")), 0.5,
                            "A toy.")});
  }
  return absl::OkStatus();
}

pb::Experiment SectionWith(const std::vector<std::string>& detectors) {
  pb::Result result;
  EXPECT_TRUE(
      RunExperiment({.run = RunOnScenes}, {.size = Size::kSmoke, .detectors = detectors}, result)
          .ok());
  return result.experiments(0);
}

TEST(Experiment, EveryRowHasTheSameImagesAndASlowDetectorIsLeftOutByName) {
  const pb::Experiment section = SectionWith({});
  ASSERT_GE(section.tables(0).rows_size(), 3);
  for (const pb::Row& row : section.tables(0).rows()) {
    EXPECT_EQ(row.cells(0).estimate().n(), kMinImages);
    EXPECT_NE(row.label(), "cicconet");
  }
  EXPECT_THAT(section.notes(), testing::Contains(testing::ContainsRegex("too slow.*cicconet")));
}

TEST(Experiment, ADetectorThatIsNamedRunsHoweverSlow) {
  EXPECT_EQ(SectionWith({"cicconet"}).tables(0).rows(0).label(), "cicconet");
}

TEST(Experiment, AnEstimateFromFewerThanTenImagesIsWithheld) {
  const pb::Cell cell = SectionWith({"loy"}).tables(0).rows(0).cells(1);
  EXPECT_FALSE(cell.has_estimate());
  EXPECT_THAT(cell.text(), HasSubstr("too few"));
  EXPECT_EQ(cell.published().verdict(), pb::NOT_RUN);
}

TEST(Experiment, TheRowOfADetectorWithoutItsBackboneSaysWhatIsMissing) {
  const pb::Row row = *SectionWith({"pmcnet"}).tables(0).rows().rbegin();
  EXPECT_EQ(row.label(), "pmcnet");
  EXPECT_THAT(row.note(), HasSubstr("fetch timm/resnet50.a1_in1k"));
}

}  // namespace
}  // namespace symbench::benchmark
