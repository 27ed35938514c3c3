#include "reports/catalogue.h"

#include "analysis/symmetries.h"
#include "core/status_matchers.h"
#include "platform/scratch_folder.h"

namespace symbench::reports {
namespace {

using testing::HasSubstr;
using testing::Not;

// Catalogues one image, for which a detector gave the vertical and the horizontal middle line.
void AddToCatalogue(const platform::ScratchFolder& folder, const std::string& name,
                    const cv::Mat& pixels) {
  platform::OutputFolder out(folder.path(), {"test"});
  Catalogue catalogue;
  const Prediction confirmed = analysis::ConfirmedSymmetries(
      pixels, {.axes = {{{{100, 0}, {100, 200}}}, {{{0, 100}, {200, 100}}}}});
  ASSERT_OK(out.Write(catalogue.Add(name, pixels, confirmed,
                                    analysis::SummariseSymmetries(confirmed, pixels.size()))));
  ASSERT_OK_AND_ASSIGN(const platform::Files files, catalogue.Merge(out, {name}));
  ASSERT_OK(out.Write(files));
}

TEST(Catalogue, SaysWhatThePixelsConfirmAndAddsToAnEarlierRun) {
  const platform::ScratchFolder folder;
  cv::Mat1b image(201, 201, 255);
  AddToCatalogue(folder, "blank", image);
  AddToCatalogue(folder, "square", image);
  image(cv::Rect(40, 40, 121, 121)) = 0;
  AddToCatalogue(folder, "square", image);
  EXPECT_THAT(*platform::ReadFile(folder / "catalogue.csv"),
              testing::MatchesRegex("image,[a-z,]*\n"
                                    "blank,201,201,no,no,none,0,0,0,0,0,0,0\n"
                                    "square,201,201,yes,yes,D4,2,1,1,0,0,1,0[.0-9]*\n"));
  EXPECT_TRUE(std::filesystem::exists(folder / "contact_sheet/blank.jpg"));
}

TEST(Catalogue, NamesStayText) {
  const platform::ScratchFolder folder;
  AddToCatalogue(folder, "=50% & <b>\"", cv::Mat1b(9, 9, 1));
  AddToCatalogue(folder, "other", cv::Mat1b(9, 9, 1));
  const std::string sheet = *platform::ReadFile(folder / "contact_sheet.html");
  EXPECT_THAT(sheet, HasSubstr("<span>=50% &amp; &lt;b&gt;\"</span>"));
  EXPECT_THAT(sheet, HasSubstr("contact_sheet/%3D50%25%20%26%20%3Cb%3E%22.jpg"));
  EXPECT_THAT(*platform::ReadFile(folder / "catalogue.csv"), Not(testing::ContainsRegex("\n\"?=")));
}

TEST(Catalogue, SomeonesOwnCatalogueIsNotOverwritten) {
  const platform::ScratchFolder folder;
  folder.Write("catalogue.csv", "image,museum\na,b\n");
  platform::OutputFolder out(folder.path(), {"test", Catalogue::Recognise});
  EXPECT_THAT(Catalogue().Merge(out, {}), FailsWith("catalogue.csv", "be lost"));
}

}  // namespace
}  // namespace symbench::reports
