// The test behind each //benchmark target. Usage: TARGET EXPERIMENT [--record]
//
// It runs the experiment at the smoke size, writes its report among the test's outputs, and fails
// if a claim does not hold or a score has left its recorded tolerance.
// `bazel run //benchmark:NAME -- --record` records the scores anew.

#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <string>
#include <utility>

#include "benchmark/recorded.h"
#include "benchmark/registry.h"
#include "core/status_matchers.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "io/file.h"
#include "reports/report.h"
#include "reports/result_file.h"
#include "reports/tables.h"
#include "runner/catalogue.h"

namespace symbench {
namespace {

std::filesystem::path FolderIn(const char* variable) {
  const char* folder = std::getenv(variable);
  return folder != nullptr ? folder : testing::TempDir();
}

TEST(Experiment, HoldsItsClaimsAndItsRecordedScores) {
  const std::vector<std::string> arguments = testing::internal::GetArgvs();
  ASSERT_GE(arguments.size(), 2);
  ASSERT_OK_AND_ASSIGN(const Experiment* experiment, FindExperiment(arguments[1]));
  const std::filesystem::path cache = TemporaryBeside(FolderIn("TEST_TMPDIR") / "cache");
  const RunSettings settings{
      .size = Size::kSmoke, .data_folder = DefaultDataFolder(), .work = {.cache = Cache(cache)}};
  pb::Result result = StartResult(settings, "test");
  ASSERT_OK(RunExperiment(*experiment, settings, result));
  std::filesystem::remove_all(cache);
  ASSERT_OK(WriteResult(result, FolderIn("TEST_UNDECLARED_OUTPUTS_DIR")));
  ASSERT_OK(WriteReport(result, FolderIn("TEST_UNDECLARED_OUTPUTS_DIR"), 1));

  const pb::Experiment& findings = result.experiments(0);
  ASSERT_EQ(findings.not_run(), "");
  for (const pb::Table& table : findings.tables()) std::cout << ToPlainText(table) << "\n";
  for (const pb::Claim& claim : findings.claims()) {
    EXPECT_TRUE(claim.holds()) << claim.statement() << " " << claim.evidence();
  }
  const std::string record = "benchmark/recorded/" + experiment->name + ".csv";
  if (arguments.back() == "--record") {
    ASSERT_OK(WriteFile(FolderIn("BUILD_WORKSPACE_DIRECTORY") / record, Record(findings)));
    return;
  }
  ASSERT_OK_AND_ASSIGN(const std::vector<std::string> departures, Departures(findings, record));
  EXPECT_THAT(departures, testing::IsEmpty());
}

}  // namespace
}  // namespace symbench
