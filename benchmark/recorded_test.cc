#include "benchmark/recorded.h"

#include <map>
#include <string>
#include <vector>

#include "core/status_matchers.h"
#include "platform/scratch_folder.h"
#include "runner/result_builders.h"

namespace symbench::benchmark {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// The per-image scores of some detectors.
ScoreSheet SheetWith(const std::map<std::string, std::vector<double>>& detectors) {
  pb::Experiment section;
  for (const auto& [name, scores] : detectors) {
    pb::Evaluation& evaluation = *section.add_evaluations();
    evaluation.set_detector(name);
    evaluation.set_dataset("scenes");
    evaluation.add_measures()->mutable_per_image()->Assign(scores.begin(), scores.end());
  }
  return SheetOf(section);
}

Record StoredRecord(const Inputs& all, const std::map<Inputs, ScoreSheet>& sheets) {
  const platform::ScratchFolder folder;
  return ReadRecord(folder.Write("record.csv", RecordText(MakeRecord(all, sheets)))).value();
}

TEST(Record, NoticesOneImageThatMovesWhileTheMeanStays) {
  const Record record = StoredRecord({}, {{{}, SheetWith({{"loy", {-0.2, 0.4, kUndefined}}})}});
  const auto departures = [&](const std::vector<double>& scores) {
    return Departures(SheetWith({{"loy", scores}}), record, {});
  };
  EXPECT_THAT(departures({-0.2, 0.4 + kRecordTolerance / 2, kUndefined}), IsEmpty());
  EXPECT_THAT(departures({-0.201, 0.401, kUndefined}),
              ElementsAre(HasSubstr("differs in 2 of 3 numbers: number 1 is -0.201")));
  EXPECT_THAT(departures({-0.2, 0.4, 0}), ElementsAre(HasSubstr("number 3 is 0; recorded nan")));
  EXPECT_THAT(departures({-0.2, 0.4}), ElementsAre(HasSubstr("has 2 numbers; recorded 3")));
}

TEST(Record, AnotherProcessorMayMoveOneImageInTenAndLoseNoRow) {
  std::vector<double> scores(20, 0.5);
  const Record record = StoredRecord({}, {{{}, SheetWith({{"loy", scores}})}});
  scores[3] = scores[7] = 0.6;
  EXPECT_THAT(Departures(SheetWith({{"loy", scores}}), record, {}, "another"), IsEmpty());
  scores[9] = 0.501;
  EXPECT_THAT(Departures(SheetWith({{"loy", scores}}), record, {}, "another"),
              ElementsAre(HasSubstr("differs in 3 of 20")));
  EXPECT_THAT(Departures({}, record, {}, "another"), ElementsAre(HasSubstr("is missing")));
}

TEST(Record, ARowMayBeMissingOnlyWithItsInput) {
  const ScoreSheet both = SheetWith({{"loy", {0.2}}, {"network", {0.5}}});
  const ScoreSheet one = SheetWith({{"loy", {0.2}}});
  const Inputs all = {"backbone", "photos"};
  const Record record =
      StoredRecord(all, {{all, both}, {{"backbone"}, both}, {{"photos"}, one}, {{}, one}});
  EXPECT_THAT(Departures(one, record, {"photos"}), IsEmpty());
  EXPECT_THAT(Departures(one, record, {"backbone"}),
              ElementsAre(HasSubstr("network /  is missing")));
  EXPECT_THAT(MissingDetectors({}, record, {"photos"}), ElementsAre("loy is missing"));
  EXPECT_THAT(Departures({}, record, {}), ElementsAre(HasSubstr("loy /  is missing")));
  EXPECT_THAT(Departures(both, record, {}), ElementsAre(HasSubstr("is not recorded")));
}

TEST(Record, AScoreThatAnInputChangesIsGuardedWithItAndWithout) {
  const ScoreSheet with = SheetWith({{"loy", {0.2}}});
  const ScoreSheet without = SheetWith({{"loy", {0.3}}});
  const Record record = StoredRecord({"textures"}, {{{"textures"}, with}, {{}, without}});
  EXPECT_THAT(Departures(with, record, {"textures"}), IsEmpty());
  EXPECT_THAT(Departures(without, record, {}), IsEmpty());
  EXPECT_THAT(Departures(with, record, {}), testing::SizeIs(1));
  EXPECT_THAT(Departures(without, record, {"textures"}), testing::SizeIs(1));
}

TEST(Record, OnlyTheImageOnWhichInstructionSetsDifferGetsARange) {
  ScoreSheet sheet = SheetWith({{"loy", {0.2, 0.4}}});
  ASSERT_OK(Widen(SheetWith({{"loy", {0.2, 0.5}}}), sheet));
  const Record record = StoredRecord({}, {{{}, sheet}});
  EXPECT_THAT(Departures(SheetWith({{"loy", {0.2, 0.45}}}), record, {}), IsEmpty());
  EXPECT_THAT(Departures(SheetWith({{"loy", {0.21, 0.45}}}), record, {}), testing::SizeIs(1));
  EXPECT_THAT(Widen(SheetWith({{"loy", {0.2}}}), sheet), FailsWith("loy"));
}

TEST(Record, HoldsTheRowsOfTablesAndTheClaimsButNoTimes) {
  pb::Experiment section;
  runner::AddRow(runner::AddTable(section, {.name = "scores", .columns = {"All"}}), "people",
                 {runner::TextCell("not run")});
  runner::AddRow(runner::AddTable(section, {.name = "time", .columns = {"Seconds"}}), "loy",
                 {runner::NumberCell(1)});
  runner::AddClaim(section, "It leads.", true, "");
  EXPECT_THAT(Departures({}, StoredRecord({}, {{{}, SheetOf(section)}}), {}),
              ElementsAre(HasSubstr("It leads."), HasSubstr("scores / people")));
}

}  // namespace
}  // namespace symbench::benchmark
