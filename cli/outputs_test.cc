// No command loses a file, from end to end.

#include <thread>
#include "absl/strings/str_cat.h"
#include "cli/program.h"
#include "core/status_matchers.h"
#include "io/prediction_tables.h"
#include "io/source_table.h"

namespace symbench::cli {
namespace {

class OutputsTest : public ProgramTest {
 protected:
  void SetUp() override {
    ASSERT_EQ(Symbench("generate mirrored --count 4 --width 128 --height 96 --out set").status, 0);
  }

  // As a release that kept no list and no sources left it.
  void MakeVersion1(const std::string& out) const {
    for (const char* name : {".written_by_symbench", "sources.csv"})
      std::filesystem::remove(folder / out / name);
  }

  void ExpectRefused(const std::string& command, const std::string& file) const {
    const std::string before = File(file);
    const Outcome outcome = Symbench(command);
    EXPECT_EQ(outcome.status, 1) << command;
    EXPECT_THAT(outcome.errors,
                testing::AllOf(testing::HasSubstr(file), testing::HasSubstr("would be lost")));
    EXPECT_EQ(File(file), before);
  }
};

// Each command that writes, and one of its files.
std::vector<std::pair<std::string, std::string>> Writers() {
  return {{"compare centre_line set --dataset set --out a", "a/index.html"},
          {"compare centre_line set --dataset set --out b", "b/results.json"},
          {"run gestalt_table2 --smoke --detectors centre_line --out c", "c/results.binpb"},
          {"audit --dataset set centre_line --out d", "d/index.html"},
          {"report a --out e", "e/tables/compare_ranking.tex"},
          {"report a --published f/page.md", "f/page.md"},
          {"generate mirrored --count 2 --out g", "g/axes.csv"},
          {"generate clutter --count 2 --out h", "h/primitives.csv"},
          {"score --dataset set --predictions set --csv i/scores.csv", "i/scores.csv"},
          {"score --dataset set --predictions set -o j/scores.csv", "j/scores.csv"},
          {"detect set/images --detector centre_line --out k", "k/overlays/mirrored_0001.jpg"},
          {"detect set/images --detector centre_line --out l", "l/contact_sheet.html"},
          {"derive h/primitives.csv --image clutter_0000 --out m", "m/derivation_1.png"},
          {"train-forest --scenes 4 --out n", "n/checked.safetensors"}};
}

TEST_F(OutputsTest, NoCommandReplacesAUsersFileAndEachReplacesItsOwn) {
  for (const auto& [command, file] : Writers()) {
    SCOPED_TRACE(command);
    folder.Write(file, "MINE");
    ExpectRefused(command, file);
    std::filesystem::remove(folder / file);
    for (int run = 0; run < 3; ++run) {
      if (run == 2) MakeVersion1(file.substr(0, 1));
      const Outcome outcome = Symbench(command);
      EXPECT_EQ(outcome.status, 0) << run << outcome.errors;
    }
  }
}

TEST_F(OutputsTest, InputsCorrectedLabelsAndAddedColumnsAreKept) {
  ExpectRefused("score --dataset set --predictions set --csv set/axes.csv", "set/axes.csv");
  ExpectRefused("detect --dataset set --detector centre_line --out set", "set/axes.csv");
  ASSERT_EQ(Symbench("generate clutter --count 1 --out clutter").status, 0);
  ExpectRefused("generate clutter --from clutter/scenes.binpb --resolution 64 --out clutter",
                "clutter/scenes.binpb");
  folder.Write("set/axes.csv", File("set/axes.csv") + "mirrored_0000,5,5,5,90,3,0\n");
  ExpectRefused("generate mirrored --count 4 --out set", "set/axes.csv");

  const std::string detect = "detect set/images --detector centre_line --out out";
  ASSERT_EQ(Symbench(detect).status, 0);
  folder.Write("out/axes.csv", "image,rank,x1,y1,x2,y2,score\n");
  EXPECT_EQ(Symbench(detect).status, 0);
  folder.Write("out/catalogue.csv", "notes," + File("out/catalogue.csv"));
  ExpectRefused(detect, "out/catalogue.csv");
  folder.Write("theirs/axes.csv", File("out/axes.csv"));
  ExpectRefused("detect set/images --detector centre_line --out theirs", "theirs/axes.csv");
}

TEST_F(OutputsTest, RunsAtOnceIntoOneFolderKeepEveryImage) {
  constexpr int kRuns = 4;
  {
    std::vector<std::jthread> runs;
    for (int run = 0; run < kRuns; ++run) {
      // Each has an image of a name that all have, and one of its own.
      folder.Write(absl::StrCat("in", run, "/a.png"),
                   File(absl::StrCat("set/images/mirrored_000", run, ".png")));
      folder.Write(absl::StrCat("in", run, "/own", run, ".png"),
                   File("set/images/mirrored_0000.png"));
      runs.emplace_back([this, run] {
        EXPECT_EQ(
            Symbench(absl::StrCat("detect in", run, " --detector centre_line --out out")).status,
            0);
      });
    }
  }
  for (const char* table : {"axes.csv", "sources.csv", "catalogue.csv"})
    EXPECT_EQ(std::ranges::count(File(std::string("out/") + table), '\n'), 1 + 2 * kRuns) << table;
}

TEST_F(OutputsTest, AnotherImageOfTheSameNameGetsItsOwnResults) {
  folder.Write("l/a.png", File("set/images/mirrored_0000.png"));
  folder.Write("r/a.png", File("set/images/mirrored_0001.png"));
  ASSERT_EQ(Symbench("detect l --detector centre_line --out out").status, 0);
  for (int run = 0; run < 2; ++run)
    EXPECT_THAT(Symbench("detect r --detector mirror_match_fast --out out").out,
                testing::HasSubstr("is called r_a"));
  std::filesystem::rename(folder / "l", folder / "moved");
  ASSERT_EQ(Symbench("detect moved --detector loy --out out").status, 0);

  const io::SourceTable sources = io::ReadSourceTable(folder / "out");
  ASSERT_THAT(sources, testing::ElementsAre(testing::Key("a"), testing::Key("r_a")));
  EXPECT_THAT(sources.at("a").source, testing::EndsWith("/moved/a.png"));
  EXPECT_EQ(sources.at("a").detector, "loy");
  EXPECT_THAT(sources.at("r_a").weights, testing::StartsWith("mirror_match_fast_fold0 "));
}

TEST_F(OutputsTest, WhatAKilledRunLeftIsNotScored) {
  folder.Write("stop", "#!/bin/sh\nread -r line; echo '{\"id\": 1}'; read -r line; kill -9 $PPID");
  ASSERT_EQ(Symbench("detect --dataset set --detector centre_line --out out").status, 0);
  EXPECT_NE(Symbench("detect --dataset set --detector 'sh stop' --jobs 1 --out out").status, 0);
  EXPECT_THAT(Symbench("score --dataset set --predictions out").errors,
              testing::HasSubstr("has not finished"));
}

}  // namespace
}  // namespace symbench::cli
