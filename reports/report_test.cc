#include "reports/report.h"

#include <cmath>

#include "core/status_matchers.h"
#include "io/result_file.h"
#include "platform/scratch_folder.h"
#include "reports/difference.h"
#include "reports/published_page.h"

namespace symbench::reports {
namespace {

using testing::HasSubstr;
using testing::Not;

// A result in which `name` stands everywhere that a user's text can.
pb::Result ResultWith(const std::string& name) {
  pb::Result result;
  result.set_format_version(io::kResultFormatVersion);
  pb::Experiment& experiment = *result.add_experiments();
  experiment.set_name("e");
  experiment.add_notes(name);
  experiment.add_evaluations()->set_detector(name);
  experiment.add_galleries()->add_pictures()->set_caption(name);
  pb::Table& table = *experiment.add_tables();
  table.set_name("t");
  table.add_columns("All");
  table.add_columns("None");
  pb::Row& row = *table.add_rows();
  row.set_label(name);
  pb::Cell& cell = *row.add_cells();
  cell.mutable_estimate()->set_value(0.24216);
  cell.mutable_estimate()->set_low(0.2341);
  cell.mutable_estimate()->set_high(0.25);
  cell.mutable_estimate()->set_n(400);
  cell.mutable_published()->set_value(0.242);
  cell.mutable_published()->set_verdict(pb::REPRODUCED);
  row.add_cells()->mutable_estimate();
  for (const pb::Figure::Kind kind :
       {pb::Figure::LINES, pb::Figure::HISTOGRAM, pb::Figure::INTERVALS}) {
    pb::Figure& figure = *experiment.add_figures();
    figure.set_name(pb::Figure::Kind_Name(kind));
    figure.set_kind(kind);
    figure.set_x_label(name);
    if (kind == pb::Figure::INTERVALS) figure.add_categories(name);
    pb::Series& series = *figure.add_series();
    series.set_label(name);
    series.add_x(1);
    series.add_y(0.123456789012);
  }
  return result;
}

class ReportTest : public testing::Test {
 protected:
  std::string File(const std::string& name) const {
    return platform::ReadFile(folder / name).value_or("");
  }

  platform::ScratchFolder folder;
};

TEST_F(ReportTest, EveryFormatShowsTheScoreItsIntervalAndTheVerdict) {
  ASSERT_OK(WriteReport(ResultWith("net"), folder.path(), 2));
  for (const char* name : {"index.html", "tables/e_t.md", "tables/e_t.tex"}) {
    EXPECT_THAT(File(name),
                testing::AllOf(HasSubstr("0.242"), HasSubstr("0.234, 0.250]"), HasSubstr("400"),
                               HasSubstr("reproduced"), HasSubstr("undefined")))
        << name;
  }
  EXPECT_THAT(File("tables/e_t.csv"),
              HasSubstr("net,All,0.24216,0.2341,0.25,400,,0.242,reproduced"));
  EXPECT_THAT(File("figures/e_LINES.csv"), HasSubstr("net,1,0.123456789012"));
  EXPECT_THAT(File("index.html"), HasSubstr("data:image/svg+xml;base64,PD94"));
}

TEST_F(ReportTest, AUsersTextStaysText) {
  const std::string command = "touch " + (folder / "ran").string();
  ASSERT_OK(
      WriteReport(ResultWith("=50% & <b>a_b|é {{ x }} \"'`" + command + "`\\"), folder.path(), 2));
  EXPECT_FALSE(std::filesystem::exists(folder / "ran"));
  EXPECT_THAT(File("index.html"), HasSubstr("=50% &amp; &lt;b&gt;a_b|é {{ x }} &quot;"));
  EXPECT_THAT(File("index.html"), Not(HasSubstr("<b>a_b")));
  EXPECT_THAT(File("tables/e_t.md"), HasSubstr("&lt;b&gt;a\\_b\\|é"));
  EXPECT_THAT(File("tables/e_t.tex"), HasSubstr("=50\\% \\& \\textless{}b\\textgreater{}a\\_b"));
  EXPECT_THAT(File("tables/e_t.csv"), HasSubstr("\"'=50%"));
  for (const char* name :
       {"figures/e_LINES.svg", "figures/e_HISTOGRAM.svg", "figures/e_INTERVALS.svg"}) {
    EXPECT_THAT(File(name), HasSubstr("=50% &amp; &lt;b>a_b|é {{ x }} \"'`touch")) << name;
  }
}

TEST_F(ReportTest, ManyCurvesWithIntervalsGetAPanelEach) {
  pb::Result result = ResultWith("net");
  pb::Figure& figure = *result.mutable_experiments(0)->mutable_figures(0);
  for (int i = 0; i < 7; ++i) {
    pb::Series& series = *figure.add_series();
    series.set_label("panel_" + std::to_string(i));
    for (const double x : {1.0, 2.0}) {
      series.add_x(x);
      series.add_y(x);
      series.add_low(x - 1);
      series.add_high(x + 1);
    }
  }
  ASSERT_OK(WriteReport(result, folder.path(), 1));
  EXPECT_THAT(File("figures/e_LINES.svg"),
              testing::AllOf(HasSubstr("against"), HasSubstr("panel_6")));
}

TEST(PublishedPage, HoldsThePublishedFiguresAndWhatDidNotRun) {
  pb::Result result = ResultWith("net|<b>");
  result.mutable_experiments(0)->add_tables()->set_title("unpublished");
  result.add_experiments()->set_not_run("no data");
  EXPECT_THAT(
      PublishedPage(result),
      testing::AllOf(HasSubstr("(#e) | 1 |  |  |  |"), HasSubstr("net\\|&lt;b&gt; | 400 | 0.242"),
                     HasSubstr("0.242, reproduced"), HasSubstr("Not run: no data"),
                     Not(HasSubstr("unpublished"))));
}

TEST(Differ, SeesTheLastBitOfAFigureAndTellsProvenanceFromScores) {
  const pb::Result before = ResultWith("net");
  pb::Result after = before;
  after.mutable_provenance()->set_revision("later");
  after.add_timings()->set_cpu_seconds(1);
  EXPECT_TRUE(Differ(before, after).same_scores);
  EXPECT_EQ(Differ(before, after).section.tables(0).rows(0).cells(1).text(), "later");
  pb::Row& row = *after.mutable_experiments(0)->mutable_tables(0)->mutable_rows(0);
  row.mutable_cells(0)->mutable_estimate()->set_value(std::nextafter(0.24216, 1));
  EXPECT_FALSE(Differ(before, after).same_scores);
  EXPECT_THAT(Differ(before, after).section.tables(1).rows(0).cells(1).text(),
              HasSubstr("0.2421600000"));
}

TEST_F(ReportTest, AStoredResultOpensFromEitherFile) {
  const pb::Result result = ResultWith("é");
  ASSERT_OK(WriteResultAndReport(result, folder.path(), 1));
  EXPECT_EQ(io::ReadResult(folder.path())->SerializeAsString(), result.SerializeAsString());
  EXPECT_EQ(io::ReadResult(folder / "results.json")->SerializeAsString(),
            result.SerializeAsString());
}

TEST_F(ReportTest, AResultOfFormatVersion1StillOpensWhole) {
  const std::string path = "reports/testdata/result_v1.binpb";
  ASSERT_OK_AND_ASSIGN(const pb::Result result, io::ReadResult(path));
  // JSON holds only the fields that this release knows.
  ASSERT_OK(WriteResultAndReport(result, folder.path(), 1));
  EXPECT_EQ(io::ReadResult(folder / "results.json")->SerializeAsString(),
            *platform::ReadFile(path));
  EXPECT_EQ(io::ReadResult("reports/testdata/result_v1.json")->SerializeAsString(),
            *platform::ReadFile(path));
  ASSERT_OK(WriteReport(result, folder.path(), 1));
  EXPECT_THAT(File("tables/mirrored_scenes_wf1.md"), HasSubstr("| centre\\_line (blind) |"));
}

TEST_F(ReportTest, ACutOffOrLaterResultIsRefused) {
  pb::Result result = ResultWith("net");
  EXPECT_THAT(io::ReadResult(folder.Write("cut.binpb", result.SerializeAsString().substr(0, 40))),
              FailsWith("cut.binpb"));
  EXPECT_THAT(io::ReadResult(folder.Write("empty.binpb", "")), FailsWith("empty.binpb"));
  result.set_format_version(io::kResultFormatVersion + 1);
  EXPECT_THAT(io::ReadResult(folder.Write("new.binpb", result.SerializeAsString())),
              FailsWith("update symbench"));
}

}  // namespace
}  // namespace symbench::reports
