// The commands from end to end.

#include "cli/program.h"
#include "core/status_matchers.h"
#include "datasets/folder_writer.h"
#include "generators/mirrored_scenes.h"

namespace symbench::cli {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class CommandTest : public ProgramTest {
 protected:
  void SetUp() override {
    ASSERT_OK(datasets::WriteOwnFolder(**generators::MirroredScenes({.size = {128, 96}}, 6),
                                       {folder / "set"}));
    png = File("set/images/mirrored_0000.png");
  }

  std::string png;
};

TEST_F(CommandTest, TheLabelsAsPredictionsScoreExactlyOne) {
  const Outcome outcome = Symbench(
      "score --dataset set --predictions set --metrics wf1,wf1_calibrated,wf1_segments --csv "
      "s.csv");
  EXPECT_EQ(outcome.status, 0) << outcome.errors;
  EXPECT_THAT(File("s.csv"),
              testing::StartsWith("image,precision,recall,wf1,wf1_calibrated,wf1_segments\n"
                                  "mirrored_0000,1,1,1,1,1\nmirrored_0001,1,1,1,1,1\n"));
}

TEST_F(CommandTest, ScoreTakesTheFlagsOfPix2persScorerAndWritesItsFile) {
  folder.Write("none/axes.csv", "image,rank,x1,y1,x2,y2,score\n");
  EXPECT_EQ(Symbench("score -dd set -pd none -st 5 -o theirs.csv").status, 0);
  EXPECT_THAT(File("theirs.csv"),
              AllOf(testing::StartsWith("fileName,weighted precission,weighted recall,weighted r1\n"
                                        "mirrored_0000.png,0,0,0\n"),
                    testing::EndsWith("AVERAGE,0,0,0\n")));
}

TEST_F(CommandTest, WhatDetectWritesCanBeScoredAndDoesNotDependOnThreads) {
  EXPECT_EQ(Symbench("detect --dataset set --out one --jobs 1 --no-cache --no-overlays").status, 0);
  EXPECT_EQ(Symbench("--jobs 3 detect --dataset set --out three").status, 0);
  EXPECT_EQ(File("one/axes.csv"), File("three/axes.csv"));
  EXPECT_EQ(File("one/mirrored_0003.png"), File("three/mirrored_0003.png"));
  EXPECT_EQ(File("one/centres.csv"), "image,rank,x,y,radius,order,score\n");
  EXPECT_EQ(File("one/overlays/mirrored_0003.jpg"), "");
  EXPECT_NE(File("three/overlays/mirrored_0003.jpg"), "");
  EXPECT_THAT(Symbench("score --dataset set --predictions three").out, HasSubstr("all (n = 6)"));
}

TEST_F(CommandTest, WithoutTheBackboneDetectSaysThatTheFastDetectorRan) {
  const Outcome first = Symbench("detect set/images --out out");
  EXPECT_EQ(first.status, 0);
  EXPECT_THAT(first.out, testing::StartsWith("mirror_match_fast: wrote"));
  EXPECT_THAT(first.errors, HasSubstr("fetch facebook/dinov2-small"));
  // A forbidden download is no failed one, which would keep later runs from trying.
  EXPECT_FALSE(std::filesystem::exists(folder / ".home/backbone_download_failed"));
  const std::string widths = File("out/axis_widths.csv");
  EXPECT_THAT(widths,
              AllOf(testing::StartsWith("image,rank,width\n"), HasSubstr("mirrored_0002,1,")));

  EXPECT_THAT(Symbench("detect set/images/mirrored_0000.png --out out").errors,
              testing::Not(HasSubstr("downloading")));
  EXPECT_EQ(File("out/axis_widths.csv"), widths);
  const Outcome asked = Symbench("detect set/images --detector mirror_match --out out");
  EXPECT_EQ(asked.status, 1);
  EXPECT_THAT(asked.errors, HasSubstr("fetch facebook/dinov2-small"));
}

TEST_F(CommandTest, ABadFileIsNamedAndTheRestAreProcessed) {
  for (const char* name : {"in/=1+1.png", "in/50% & <b>`x`.png", "in/a.png", "in/a.JPG"})
    folder.Write(name, png);
  folder.Write("in/empty.jpg", "");
  folder.Write("in/cut.png", png.substr(0, 200));
  const Outcome outcome = Symbench("detect in absent.png --detector centre_line --out out");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors,
              AllOf(HasSubstr("in/empty.jpg"), HasSubstr("in/cut.png"), HasSubstr("absent.png")));
  EXPECT_EQ(
      File("out/axes.csv"),
      "image,rank,x1,y1,x2,y2,score\n50% & <b>`x`,1,63.5,0,63.5,95,1\n'=1+1,1,63.5,0,63.5,95,1\n"
      "a.JPG,1,63.5,0,63.5,95,1\na.png,1,63.5,0,63.5,95,1\n");
  EXPECT_NE(File("out/=1+1.png"), "");
}

TEST_F(CommandTest, DetectNeverOverwritesImagesOrLabels) {
  const std::string labels = File("set/axes.csv");
  folder.Write("album/mirrored_0000.png", png);
  for (const std::string out : {"set", "set/images", "album"}) {
    EXPECT_THAT(Symbench("detect set/images --out " + out).errors,
                HasSubstr("choose another --out"));
  }
  EXPECT_THAT(Symbench("detect --dataset set --out set/images").errors,
              HasSubstr("choose another --out"));
  EXPECT_EQ(File("set/axes.csv"), labels);
  EXPECT_EQ(File("set/images/mirrored_0000.png"), png);
  EXPECT_EQ(File("album/mirrored_0000.png"), png);
}

TEST_F(CommandTest, DetectAddsToAnEarlierFolderAndNeverReadsItsOwnOutput) {
  EXPECT_EQ(Symbench("detect set/images/mirrored_0000.png --detector centre_line --out out").status,
            0);
  EXPECT_EQ(Symbench("detect set/images/mirrored_0001.png --detector centre_line --out out").status,
            0);
  EXPECT_THAT(File("out/axes.csv"), AllOf(HasSubstr("mirrored_0000"), HasSubstr("mirrored_0001")));
  EXPECT_THAT(Symbench("detect . --detector centre_line --out out").out, HasSubstr("6 of 6"));
}

TEST_F(CommandTest, AMisspeltNameStopsBeforeAnyWorkWithTheNearestNames) {
  for (const auto& [arguments, nearest] : std::vector<std::pair<std::string, std::string>>{
           {"run mirrored_scenes pix2per_tabel2 --out out", "pix2per_table2"},
           {"run --detectors loi --out out", "loy"},
           {"detect set --detector wavelet_sim --out out", "wavelet_sym"},
           {"detect --dataset pix2pre --out out", "pix2per"},
           {"score --dataset set --predictions set --metrics wf2", "wf1"},
           {"fetch pix2pr", "pix2per"},
           {"scoer", "score"}}) {
    const Outcome outcome = Symbench(arguments);
    EXPECT_NE(outcome.status, 0);
    EXPECT_THAT(outcome.errors, HasSubstr("nearest are '" + nearest + "'"));
    EXPECT_FALSE(std::filesystem::exists(folder / "out"));
  }
}

TEST_F(CommandTest, AReportIsMadeAgainFromItsResultsAlone) {
  const Outcome outcome =
      Symbench("run mirrored_scenes pix2per_table2 --smoke --detectors centre_line");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("fetch pix2per"));
  EXPECT_THAT(File("results/index.html"),
              AllOf(HasSubstr("label_prior"), HasSubstr("./symbench fetch pix2per")));
  EXPECT_EQ(Symbench("report results/results.json --out again").status, 0);
  EXPECT_EQ(File("again/index.html"), File("results/index.html"));
  EXPECT_EQ(File("again/results.binpb"), File("results/results.binpb"));
}

}  // namespace
}  // namespace symbench::cli
