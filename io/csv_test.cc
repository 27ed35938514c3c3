#include "io/csv.h"

#include "absl/strings/str_cat.h"
#include "core/random.h"
#include "core/status_matchers.h"
#include "platform/scratch_folder.h"

namespace symbench::io {
namespace {

// The rows as "name=x|...", or the error.
absl::StatusOr<std::string> Rows(const std::string& content) {
  const platform::ScratchFolder folder;
  ASSIGN_OR_RETURN(const CsvTable table,
                   CsvTable::Read(folder.Write("t.csv", content), {"image", "x"}));
  std::string rows;
  for (int row = 0; row < table.rows(); ++row) {
    ASSIGN_OR_RETURN(const double x, table.Number(row, "x", -100, 100));
    absl::StrAppend(&rows, table.Text(row, "image"), "=", x, "|");
  }
  return rows;
}

std::string Utf16(std::u16string_view text) {
  return {reinterpret_cast<const char*>(text.data()), 2 * text.size()};
}

TEST(CsvHeader, MayBeWrittenInWords) {
  const platform::ScratchFolder folder;
  ASSERT_OK_AND_ASSIGN(
      const CsvTable table,
      CsvTable::Read(folder.Write("t.csv", "Center X,Width Box,Image Width\n1,2,3\n"),
                     {"centerx", "width_box"}));
  EXPECT_EQ(table.Text(0, "centerx") + table.Text(0, "width_box") + table.Text(0, "image_width"),
            "123");
}

TEST(Csv, ReadsTheSameHoweverItWasSaved) {
  for (const std::string& content : std::vector<std::string>{
           "image,x\né,1.5\nb,-2\n",
           "\xEF\xBB\xBFimage,x\r\né,1.5\r\nb,-2",
           "image,x\ré,1.5\rb,-2\r",
           "image;x\né;1,5\nb;-2\n",
           "sep=;\nimage;x\né;1.5\nb;−2\n",
           "image\tx\né\t1,5\nb\t-2e0\n",
           "My axes\n\n X ,note,IMAGE,,\n+1.5,\"a, b\",é,,\n,,,,\n\n-2.0 ,5\" wide,\"b\"\n",
           Utf16(u"\uFEFFimage\tx\r\né\t1.5\r\nb\t-2\r\n"),
       }) {
    EXPECT_EQ(Rows(content), absl::StatusOr<std::string>("é=1.5|b=-2|")) << content;
  }
}

TEST(Csv, AnErrorNamesTheFileTheLineAndTheCause) {
  EXPECT_THAT(Rows(""), FailsWith("t.csv", "lacks"));
  EXPECT_THAT(Rows("\nimage,y\na,1\n"), FailsWith("t.csv, line 2", "lacks 'x'"));
  EXPECT_THAT(Rows("image,x,X\n"), FailsWith("two columns"));
  EXPECT_THAT(Rows("image,x\n\"a\nb\",1\n\nc,abc\n"), FailsWith("line 5", "'abc'"));
  EXPECT_THAT(Rows("image,x\na,nan\n"), FailsWith("line 2", "finite"));
  EXPECT_THAT(Rows("image,x\na\n"), FailsWith("line 2", "x is ''"));
  EXPECT_THAT(Rows("image,x\na,101\n"), FailsWith("at most 100"));
  EXPECT_THAT(Rows("image,x\na,1\n\"b,2\nc,3\n"), FailsWith("line 3", "quote"));
}

TEST(Csv, RefusesNumbersThatCouldBeReadTwoWays) {
  EXPECT_THAT(Rows("image,x\na,1,5\n"), FailsWith("line 2", "3 cells"));
  EXPECT_THAT(Rows("image,x\na,\"1,234\"\n"), FailsWith("line 2", "comma"));
  EXPECT_THAT(Rows("image;x\na;1,5\nb;1.234\n"), FailsWith("line 3", "decimal mark"));
}

TEST(Csv, AFormulaStaysText) {
  EXPECT_EQ(CsvText("=1+1"), "'=1+1");
  EXPECT_EQ(CsvText("@SUM(A1)"), "'@SUM(A1)");
  EXPECT_EQ(CsvText("my_net-v1.2"), "my_net-v1.2");
}

TEST(Csv, AnyNameAndNumberSurviveWritingAndReading) {
  const std::vector<std::string> pieces = {"=",  "'",  "\"", ",", ";", " ",
                                           "\t", "\n", "é",  "-", "`", "a"};
  Random random(1);
  std::vector<std::pair<std::string, double>> rows(300);
  std::string content = "image,x\n";
  for (auto& [name, x] : rows) {
    for (int i = random.Integer(1, 5); i > 0; --i)
      name += pieces[random.Integer(0, pieces.size() - 1)];
    x = random.Normal(0, 1e3);
    content += CsvLine({CsvText(name), CsvNumber(x)});
  }
  const platform::ScratchFolder folder;
  ASSERT_OK_AND_ASSIGN(const CsvTable table,
                       CsvTable::Read(folder.Write("t.csv", content), {"image", "x"}));
  ASSERT_EQ(table.rows(), rows.size());
  for (int row = 0; row < table.rows(); ++row) {
    EXPECT_EQ(table.Text(row, "image"), rows[row].first);
    EXPECT_EQ(table.Number(row, "x").value_or(0), rows[row].second);
  }
}

}  // namespace
}  // namespace symbench::io
