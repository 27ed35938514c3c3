// `score` against the output of PIX2PER's own scorer.

#include <cstdlib>
#include <map>

#include "cli/program.h"
#include "core/status_matchers.h"
#include "io/csv.h"

namespace symbench::cli {
namespace {

using ReferenceTest = ProgramTest;

TEST_F(ReferenceTest, EveryImageScoresAsTheAuthorsScorerScoresIt) {
  const Outcome outcome = Symbench(
      "score --dataset pix2per --predictions \"$SYMBENCH_DATA/pix2per-resnet50\" --csv s.csv");
  EXPECT_THAT(outcome.out, testing::ContainsRegex("wf1 +0.228 .* 0.257 .* 0.242 "))
      << outcome.errors;
  const std::filesystem::path reference = std::getenv("SYMBENCH_REFERENCE");
  ASSERT_OK_AND_ASSIGN(const io::CsvTable theirs,
                       io::CsvTable::Read(reference / "pix2per_resnet50_scores.csv", {"image"}));
  ASSERT_OK_AND_ASSIGN(const io::CsvTable ours, io::CsvTable::Read(folder / "s.csv", {"image"}));
  std::map<std::string, int> our_row;
  for (int row = 0; row < ours.rows(); ++row) our_row[ours.Text(row, "image")] = row;
  ASSERT_EQ(theirs.rows(), 400);
  for (int row = 0; row < theirs.rows(); ++row) {
    const std::string image = theirs.Text(row, "image");
    for (const char* column : {"precision", "recall", "wf1"}) {
      // Maps and weights are held in single precision. One pixel drawn wrongly costs about 1e-5.
      EXPECT_NEAR(*ours.Number(our_row.at(image), column), *theirs.Number(row, column), 1e-7)
          << image;
    }
  }
}

}  // namespace
}  // namespace symbench::cli
