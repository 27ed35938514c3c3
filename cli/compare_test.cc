// compare, check, shards and the difference of two results, from end to end.

#include <algorithm>

#include "cli/program.h"
#include "core/status_matchers.h"
#include "datasets/folder_writer.h"
#include "generators/mirrored_scenes.h"
#include "platform/environment.h"

namespace symbench::cli {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class CompareTest : public ProgramTest {
 protected:
  void SetUp() override {
    ASSERT_OK(datasets::WriteOwnFolder(
        **generators::MirroredScenes({.size = {128, 96}, .clutter_shapes = 0}, 10),
        {folder / "set"}));
    setenv("PATH", (platform::EnvironmentFile("bin").string() + ":/usr/bin:/bin").c_str(), 1);
    unsetenv("SYMBENCH_DATA");
    folder.Write("moments.py", *platform::ReadFile("examples/moments.py"));
    fs::copy("examples/moments", folder / "class");
    fs::copy("runner/external/testdata/red_and_blue.onnx", folder / "net.onnx");
    // The example, which notes each question and first runs what the file `mischief` holds.
    std::string script = File("moments.py");
    script.insert(script.find("    width ="),
                  "    print(question['name'], file=open('asked', 'a'))\n"
                  "    exec(Path('mischief').read_text())\n");
    folder.Write("mine.py", script);
    folder.Write("mischief", "");
  }

  // How many questions mine.py has had since the last call.
  int64_t Asked() const {
    const int64_t count = std::ranges::count(File("asked"), '\n');
    folder.Write("asked", "");
    return count;
  }

  void ExpectSame(const std::string& results) const {
    const Outcome outcome = Symbench("report --same " + results);
    EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.errors;
  }
};

TEST_F(CompareTest, EveryWayOfJoiningIsRankedInOneReport) {
  const Outcome outcome = Symbench(
      "compare --dataset set truth=set moments.py ./class net.onnx:size=64x48 loy 'again=python3 "
      "moments.py'");
  ASSERT_EQ(outcome.status, 0) << outcome.errors;
  const std::string ranking = File("comparison/tables/compare_ranking.csv");
  EXPECT_THAT(ranking, HasSubstr("reason,note\ntruth,Rank,,,,,1,,,,\ntruth,wf1,1,1,1,10,"));
  for (const std::string name :
       {"moments", "class", "net", "loy", "again", "centre_line", "label_prior"}) {
    EXPECT_THAT(ranking, HasSubstr("\n" + name + ",wf1,0."));
  }

  EXPECT_THAT(outcome.out,
              AllOf(ContainsRegex("truth vs loy[^\n]*ahead"),
                    ContainsRegex("again vs moments +10 +0.000 .0.000, 0.000. +not separated")));
  EXPECT_THAT(File("comparison/figures/compare_accuracy_against_time.svg"),
              AllOf(HasSubstr("loy"), Not(HasSubstr("truth"))));
  EXPECT_THAT(File("comparison/tables/compare_ranking.tex"), HasSubstr("label\\_prior (blind)"));
}

TEST_F(CompareTest, OneDetectorAloneMeetsTheQuickBaselines) {
  EXPECT_THAT(Symbench("compare moments.py --dataset set --images 2").out,
              AllOf(HasSubstr("moments vs loy"), HasSubstr("moments vs wavelet_sym")));
  const std::string rows = File("comparison/tables/compare_ranking.csv");
  EXPECT_THAT(rows, ContainsRegex("\nunet,wf1,0[^\n]*Weights that symbench trained"));
  EXPECT_THAT(rows, ContainsRegex("\npmcnet,Rank,,,,,not run,[^\n]*fetch timm/resnet50"));
}

TEST_F(CompareTest, TheOrderOfDetectorsChangesNothing) {
  EXPECT_EQ(Symbench("compare --dataset set ./class moments.py set set --out one").status, 0);
  EXPECT_EQ(
      Symbench("compare --dataset set set moments.py set ./class --out two --jobs 3 --no-cache")
          .status,
      0);
  ExpectSame("one two");
  EXPECT_THAT(File("one/tables/compare_ranking.csv"), HasSubstr("set (2),Rank,,,,,1,"));
  folder.Write("old/set/axes.csv", File("set/axes.csv"));
  EXPECT_THAT(Symbench("compare --dataset set set old/set").out, HasSubstr("old/set vs set"));
}

TEST_F(CompareTest, AFailingImageIsNamedAndFinishedWorkIsKeptOnlyIfDeclared) {
  folder.Write("mischief",
               "if question['name'] == 'mirrored_0002': sys.exit(4)\n"
               "if question['name'] == 'mirrored_0007': print('oops')");
  const Outcome outcome = Symbench("compare --dataset set mine.py ./class --depends class");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, AllOf(HasSubstr("'mirrored_0002': it exited with status 4"),
                                    HasSubstr("'mirrored_0007': it wrote `oops`")));
  EXPECT_THAT(outcome.out,
              AllOf(ContainsRegex("mine .1. +failed"), HasSubstr("class vs label_prior")));
  EXPECT_EQ(Asked(), 10);
  folder.Write("mischief", "");
  EXPECT_EQ(Symbench("compare --dataset set mine.py ./class --depends class").status, 0);
  EXPECT_EQ(Asked(), 2 + 1);  // One question is asked again.
  for (int run = 0; run < 2; ++run) {
    EXPECT_EQ(Symbench("compare --dataset set mine.py ./class").status, 0);
    EXPECT_EQ(Asked(), 10);
  }
}

TEST_F(CompareTest, AProgramIsNeverReportedByItsOldAnswers) {
  // It answers with the labels, moved by the sum of a module's, a file's and a variable's number.
  folder.Write("code/net.py", R"(import csv, json, os, sys
sys.dont_write_bytecode = True
from model import shift
shift += int(open('weights').read()) + int(os.environ['SHIFT'])
rows = list(csv.reader(open('set/axes.csv')))
for line in sys.stdin:
    q = json.loads(line)
    if q['id'] == 6 and os.path.exists('stop'): os.remove('stop'); os.kill(os.getppid(), 9)
    axes = [[float(v) + shift for v in row[1:5]] for row in rows if row[0] == q['name']]
    print(json.dumps({'id': q['id'], 'axes': axes}), flush=True))");
  const auto run = [&](const std::string& module, const char* weights, const char* variable) {
    folder.Write("code/model.py", "shift = " + module);
    folder.Write("weights", weights);
    setenv("SHIFT", variable, 1);
    return Symbench("compare code/net.py --dataset set --metrics wf1 --baselines blind --jobs 1")
        .out;
  };
  const auto right = ContainsRegex("net +10 +1 +1.000");
  for (const bool interrupted : {false, true}) {
    for (int wrong = 0; wrong < 3; ++wrong) {
      if (interrupted) folder.Write("stop", "");
      EXPECT_THAT(run(wrong == 0 ? "9" : "0", wrong == 1 ? "9" : "0", wrong == 2 ? "9" : "0"),
                  Not(right));
      EXPECT_THAT(run("0", "0", "0"), right) << interrupted << wrong;
    }
  }
}

TEST_F(CompareTest, DetectAndRunTakeAllThatCompareTakes) {
  for (const std::string detector :
       {"moments.py", "./class", "net.onnx:size=64x48", "set", "mine=loy"}) {
    const Outcome outcome = Symbench(
        "detect set/images --no-overlays --max-results 2 --out found --detector " + detector);
    EXPECT_EQ(outcome.status, 0) << detector << outcome.errors;
    EXPECT_THAT(Symbench("compare --dataset set --metrics wf1 found given=" +
                         detector.substr(detector.starts_with("mine=") ? 5 : 0))
                    .out,
                ContainsRegex("(found vs given|given vs found) +10 +-?0.0"))
        << detector;
  }
  const Outcome outcome = Symbench(
      "run mirrored_scenes --smoke --detectors ./class,net.onnx:size=32x32,output=logits,set");
  EXPECT_EQ(outcome.status, 0) << outcome.errors;
  EXPECT_THAT(outcome.out, AllOf(ContainsRegex("\nclass +0"), ContainsRegex("\nnet +0"),
                                 HasSubstr("set was not run")));
}

TEST_F(CompareTest, NamesStayText) {
  fs::copy(folder / "moments.py", folder / "50% & <b>`touch x`$(touch x).py");
  EXPECT_EQ(Symbench("compare --dataset set '50% & <b>`touch x`$(touch x).py' set").status, 0);
  EXPECT_THAT(File("comparison/index.html"),
              AllOf(HasSubstr("50% &amp; &lt;b&gt;"), Not(HasSubstr("& <b>"))));
  EXPECT_THAT(Symbench("compare --dataset set 'python3 $(touch x)'").errors,
              HasSubstr("no plain command"));
  EXPECT_FALSE(fs::exists(folder / "x"));
}

TEST_F(CompareTest, WrongArgumentsStopBeforeAnyWork) {
  for (const auto& [arguments, cause] : std::vector<std::pair<std::string, std::string>>{
           {"loi", "nearest are 'loy'"},
           {"momments.py", "nearest are 'moments.py'"},
           {"'pyhton3 moments.py'", "not a program"},
           {"loy:size=3", "no setting 'size'"},
           {"set/axes.csv", "not executable"},
           {"--metrics centres", "set has no labels"},
           {"--shards 2 --no-cache", "excludes --no-cache"},
           {"--shards 2 --shard 3", "expected 1 to 2"}}) {
    const Outcome outcome =
        Symbench("compare --dataset set --baselines blind mine.py " + arguments);
    EXPECT_EQ(outcome.status, 1) << arguments;
    EXPECT_THAT(outcome.errors, HasSubstr(cause));
  }
  EXPECT_EQ(Asked(), 0);
}

TEST_F(CompareTest, TheCheckPassesTheExamplesAndCatchesASwap) {
  for (const std::string example : {"moments.py", "./class"}) {
    EXPECT_THAT(Symbench("check " + example).out, ContainsRegex("no fault found.* 1[2-6] of 16"));
  }
  std::string swapped = File("moments.py");
  const std::string point = "i % width, i // width";
  folder.Write("swapped.py",
               swapped.replace(swapped.find(point), point.size(), "i // width, i % width"));
  const Outcome outcome = Symbench("check swapped.py");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("x and y are swapped"));
}

TEST_F(CompareTest, LocalShardedAndKilledRunsGiveIdenticalScores) {
  const std::string command =
      "compare --dataset set mine.py loy --metrics wf1_calibrated,cvpr2013 ";
  ASSERT_EQ(Symbench(command + "--no-cache --out local").status, 0);
  Asked();
  const std::string sharded = command + "--cache-dir a --out sharded --shards 3 ";
  for (const char* shard : {"3", "1", "3"})
    EXPECT_EQ(Symbench(sharded + "--shard " + shard).status, 0);
  EXPECT_THAT(Symbench(sharded + "--merge").errors, HasSubstr("are missing: 2."));
  EXPECT_FALSE(fs::exists(folder / "sharded/index.html"));
  EXPECT_EQ(Symbench(sharded).status, 0);
  EXPECT_EQ(Asked(), 10 + 1);
  ExpectSame("local sharded");

  folder.Write("mischief", "import os\nif question['id'] == 6: os.kill(os.getppid(), 9)");
  EXPECT_NE(Symbench(command + "--cache-dir b --out resumed --jobs 1").status, 0);
  Asked();
  folder.Write("mischief", "");
  EXPECT_EQ(Symbench(command + "--cache-dir b --out resumed --jobs 3").status, 0);
  EXPECT_EQ(Asked(), 5 + 1);
  ExpectSame("local resumed");
}

TEST_F(CompareTest, AShardIsMissingOnceItsInputOrItsEntriesChange) {
  const std::string command = "compare --dataset set mine.py set --depends class --shards 2 ";
  ASSERT_EQ(Symbench(command).status, 0);
  EXPECT_EQ(Symbench(command + "--merge").status, 0);
  const std::string script = File("mine.py");
  folder.Write("mine.py", script + "\n");
  EXPECT_THAT(Symbench(command + "--merge").errors, HasSubstr("missing: 1,2."));
  folder.Write("mine.py", script);
  for (const auto& entry : fs::recursive_directory_iterator(folder / ".home/cache")) {
    // Receipts and calibration tallies are larger.
    if (entry.is_regular_file() && entry.file_size() < 60) fs::remove(entry);
  }
  EXPECT_THAT(Symbench(command + "--merge").errors, HasSubstr("missing: 1,2."));
  EXPECT_THAT(Symbench(command + "--shard 1 --cache-dir mine.py/cache").errors,
              HasSubstr("did not keep"));
}

TEST_F(CompareTest, SlurmTasksNeedNoVariableAndTheirReceiptsMayComeLate) {
  // This sbatch reports success before its tasks run, as it seems to a client of NFS.
  const fs::path sbatch = folder.Write("bin/sbatch", R"(#!/bin/sh
echo "$@" >>submitted
while [ "${1#-}" != "$1" ]; do shift; done
echo 7
(sleep 1; cd /; for task in 1 2; do env -i SLURM_ARRAY_TASK_ID=$task /bin/sh "$@"; done) >/dev/null &
)");
  fs::permissions(sbatch, fs::perms::owner_all);
  setenv("PATH", ((folder / "bin").string() + ":" + platform::Variable("PATH")).c_str(), 1);
  const Outcome outcome =
      Symbench("compare --dataset set mine.py set --shards 2 --executor slurm --sbatch=--array=%1");
  EXPECT_EQ(outcome.status, 0) << outcome.errors;
  EXPECT_EQ(Asked(), 10);
  EXPECT_THAT(
      File("submitted"),
      testing::MatchesRegex("[^\n]* --array=1,2%1 [^\n]*/slurm/job-[^ ]*/bin/symbench [^\n]*\n"));
}

TEST_F(CompareTest, ExperimentsRunInShardsToo) {
  const std::string command = "run mirrored_scenes gestalt_table2 --smoke --detectors centre_line ";
  ASSERT_EQ(Symbench(command + "--no-cache --out local").status, 0);
  EXPECT_THAT(Symbench(command + "--shards 2 --merge").errors, HasSubstr("missing: 1,2."));
  EXPECT_EQ(Symbench(command + "--shards 2 --out sharded").status, 0);
  ExpectSame("local sharded");
}

TEST_F(CompareTest, ReportShowsWhatDiffersAndWhy) {
  ASSERT_EQ(Symbench("compare --dataset set mine.py set --out before").status, 0);
  folder.Write("mine.py", File("mine.py") + "\n");
  folder.Write("mischief",
               "if question['name'] == 'mirrored_0004': question['pixels'] = '/dev/null'");
  ASSERT_EQ(Symbench("compare --dataset set mine.py ./class --out after").status, 0);
  const Outcome outcome = Symbench("report before after --out changes");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out,
              AllOf(HasSubstr("mine on set, its code"), Not(HasSubstr("mine on set, data")),
                    ContainsRegex("mine on set, wf1 +1 of 10 +0 +mirrored_0004"),
                    ContainsRegex("class on set +not run +run"), HasSubstr("The scores differ.")));
  EXPECT_THAT(File("changes/index.html"), HasSubstr("mirrored_0004"));
  EXPECT_EQ(Symbench("report before after --same").status, 1);
  EXPECT_THAT(Symbench("report before after --out after").errors,
              HasSubstr("choose another --out"));
}

TEST_F(CompareTest, TrimmingTheCacheSparesOtherFiles) {
  ASSERT_EQ(Symbench("compare --dataset set centre_line set --cache-dir set").status, 0);
  folder.Write("set/ab/notes.txt", "mine");
  EXPECT_THAT(Symbench("cache --cache-dir set").out, Not(HasSubstr(" 0 entries")));
  EXPECT_THAT(Symbench("cache --cache-dir set --keep 0").out, HasSubstr(" 0 entries"));
  EXPECT_EQ(File("set/ab/notes.txt"), "mine");
  EXPECT_NE(File("set/axes.csv"), "");
}

}  // namespace
}  // namespace symbench::cli
