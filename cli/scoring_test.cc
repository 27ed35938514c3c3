// Predictions and labels that would be misread, from end to end.

#include "absl/strings/str_cat.h"
#include "cli/program.h"
#include "core/status_matchers.h"
#include "io/csv.h"
#include "io/image.h"
#include "opencv2/imgproc.hpp"

namespace symbench::cli {
namespace {

// Three images of 800 x 600, with one axis each.
class ScoringTest : public ProgramTest {
 protected:
  void SetUp() override {
    for (const std::string name : {"a", "b", "c"})
      folder.Write("set/images/" + name + ".png", io::EncodeImage(cv::Mat1b(600, 800, 99), ".png"));
    folder.Write("set/axes.csv", Table("", {kTrueAxis}));
  }

  static std::string Table(const std::string& further_columns,
                           const std::vector<std::string>& rows) {
    std::string table = "image,x1,y1,x2,y2" + further_columns + "\n";
    for (const char* name : {"a,", "b,", "c,"}) {
      for (const std::string& row : rows) absl::StrAppend(&table, name, row, "\n");
    }
    return table;
  }

  void WriteMaps(int depth, double peak) const {
    cv::Mat map = cv::Mat::zeros(600, 800, depth);
    cv::line(map, {400, 60}, {400, 540}, peak, 10);
    for (const std::string name : {"a", "b", "c"})
      folder.Write("pred/" + name + ".png", io::EncodeImage(map, ".png"));
  }

  // The mean of a measure, or the message of the refusal.
  absl::StatusOr<double> Mean(const std::string& metric, const std::string& measure) const {
    const Outcome outcome =
        Symbench("score --dataset set --predictions pred --csv s.csv --metrics " + metric);
    if (outcome.status != 0) return absl::InvalidArgumentError(outcome.errors);
    ASSIGN_OR_RETURN(const io::CsvTable table, io::CsvTable::Read(folder / "s.csv", {measure}));
    double sum = 0;
    for (int row = 0; row < table.rows(); ++row) sum += table.Number(row, measure).value_or(NAN);
    return sum / table.rows();
  }

  absl::StatusOr<double> Top1(const std::string& table) const {
    folder.Write("pred/axes.csv", table);
    return Mean("cvpr2013", "top1_cvpr2013");
  }

  static constexpr char kTrueAxis[] = "400,60,400,540";
};

TEST_F(ScoringTest, ScoresUnderAnotherHeadingAreReadOrRefusedByName) {
  const std::vector<std::string> rows = {"10,10,700,20,0.01", "400,60,400,540,0.99"};
  for (const char* heading : {",confidence", ",Probability", ",score"})
    EXPECT_EQ(Top1(Table(heading, rows)).value(), 1);
  EXPECT_THAT(Top1(Table(",strength", rows)), FailsWith("no column 'score'", "'strength'"));
}

TEST_F(ScoringTest, MapsInTheWrongRangeAreRefusedWithTheCause) {
  WriteMaps(CV_8U, 255);
  EXPECT_EQ(Mean("wf1", "wf1").value(), 1);
  for (const auto& [depth, peak, cause] :
       {std::tuple(CV_8U, 1, "masks of 0 and 1"), std::tuple(CV_16U, 1, "masks of 0 and 1"),
        std::tuple(CV_16U, 255, "only 255 of 65535"), std::tuple(CV_16U, 4095, "only 4095")}) {
    WriteMaps(depth, peak);
    EXPECT_THAT(Mean("wf1", "wf1"), FailsWith(cause));
  }
  // One faint map among others is the detector's own opinion.
  folder.Write("pred/a.png", io::EncodeImage(cv::Mat1b(600, 800, 1), ".png"));
  folder.Write("pred/b.png", io::EncodeImage(cv::Mat1b(600, 800, 200), ".png"));
  EXPECT_OK(Mean("wf1", "wf1"));
}

TEST_F(ScoringTest, AnImageWithoutRowsHasNoAxesWhateverItsMapShows) {
  WriteMaps(CV_8U, 255);
  folder.Write("pred/README.txt", "3 maps of our method");
  EXPECT_EQ(Mean("cvpr2013", "top1_cvpr2013").value(), 1);
  EXPECT_EQ(Top1("image,x1,y1,x2,y2\na,400,60,400,540\n").value(), 1.0 / 3);
}

TEST_F(ScoringTest, CoordinatesInAnotherFrameAreRefusedWithTheCause) {
  const std::pair<std::string, std::string> shares("0.5,0.1,0.5,0.9", "shares");
  const std::pair<std::string, std::string> percentages("50,10,50,90", "percentages");
  for (const auto& [axis, cause] :
       {shares, percentages,
        std::pair<std::string, std::string>("1600,240,1600,2160", "outside")}) {
    folder.Write("set/axes.csv", Table("", {kTrueAxis}));
    EXPECT_THAT(Top1(Table("", {axis})), FailsWith("pred", cause));
    folder.Write("set/axes.csv", Table("", {axis}));
    EXPECT_THAT(Top1(Table("", {kTrueAxis})), FailsWith("axes.csv", cause));
  }
  folder.Write("set/axes.csv", Table(",image_width,image_height", {"50,10,50,90,800,600"}));
  EXPECT_EQ(Top1(File("set/axes.csv")).value(), 1);
  folder.Write("set/axes.csv", Table(",image_width,image_height", {"300,10,300,590,600,800"}));
  EXPECT_THAT(Top1(File("set/axes.csv")), FailsWith("EXIF"));
}

TEST_F(ScoringTest, AnAxisOnTheBorderScoresOneAgainstItself) {
  for (const char* axis : {"800,0,800,600", "0,600,800,600", "-0.5,0,-0.5,600"}) {
    folder.Write("set/axes.csv", Table("", {axis}));
    EXPECT_EQ(Top1(File("set/axes.csv")).value(), 1) << axis;
    EXPECT_EQ(Mean("wf1", "wf1").value(), 1) << axis;
  }
}

TEST_F(ScoringTest, ImagesMayBeNamedByPaths) {
  folder.Write("set/axes.csv",
               "image,x1,y1,x2,y2\n..\\images\\a.png,400,60,400,540\nimages/"
               "b.png,400,60,400,540\nC,400,60,400,540\n");
  EXPECT_EQ(Top1(Table("", {kTrueAxis})).value(), 1);
  EXPECT_EQ(Top1(File("set/axes.csv")).value(), 1);
}

}  // namespace
}  // namespace symbench::cli
