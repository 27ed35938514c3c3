#include "reports/picture_catalogue/picture_catalogue.h"

#include "core/status_matchers.h"
#include "io/scratch_folder.h"
#include "reports/picture_catalogue/entry.h"

namespace symbench {
namespace {

using testing::HasSubstr;
using testing::Not;

// Catalogues one picture, for which a detector gave the upright and the level middle line.
void Catalogue(const ScratchFolder& folder, const std::string& name, const cv::Mat& pixels) {
  ASSERT_OK_AND_ASSIGN(const auto catalogue, PictureCatalogue::Open(folder.path()));
  ASSERT_OK(
      catalogue->Add(name, pixels, {.axes = {{{{100, 0}, {100, 200}}}, {{{0, 100}, {200, 100}}}}}));
  ASSERT_OK(catalogue->Write());
}

TEST(PictureCatalogue, SaysWhatThePixelsBearOutAndAddsToAnEarlierRun) {
  const ScratchFolder folder;
  cv::Mat1b picture(201, 201, 255);
  Catalogue(folder, "blank", picture);
  Catalogue(folder, "square", picture);
  picture(cv::Rect(40, 40, 121, 121)) = 0;
  Catalogue(folder, "square", picture);
  EXPECT_THAT(*ReadFile(folder / "catalogue.csv"),
              testing::MatchesRegex("image,[a-z,]*\n"
                                    "blank,201,201,no,no,none,0,0,0,0,0,0,0\n"
                                    "square,201,201,yes,yes,D4,2,1,1,0,0,1,0[.0-9]*\n"));
  EXPECT_TRUE(std::filesystem::exists(folder / "contact_sheet/blank.jpg"));
}

TEST(PictureCatalogue, NamesStayText) {
  const ScratchFolder folder;
  Catalogue(folder, "=50% & <b>\"", cv::Mat1b(9, 9, 1));
  Catalogue(folder, "other", cv::Mat1b(9, 9, 1));
  const std::string sheet = *ReadFile(folder / "contact_sheet.html");
  EXPECT_THAT(sheet, HasSubstr("<span>=50% &amp; &lt;b&gt;\"</span>"));
  EXPECT_THAT(sheet, HasSubstr("contact_sheet/%3D50%25%20%26%20%3Cb%3E%22.jpg"));
  EXPECT_THAT(*ReadFile(folder / "catalogue.csv"), Not(testing::ContainsRegex("\n\"?=")));
}

TEST(PictureCatalogue, SomeonesOwnCatalogueIsNotOverwritten) {
  const ScratchFolder folder;
  folder.Write("catalogue.csv", "image,museum\na,b\n");
  EXPECT_THAT(PictureCatalogue::Open(folder.path()), FailsWith("catalogue.csv", "be lost"));
}

TEST(CatalogueCells, ACentreWithoutAnAxisThroughItIsCyclic) {
  const Prediction confirmed{.axes = {{{{10, 10}, {30, 30}}, 0.25}},
                             .centres = {{{150, 50}, 40, 5, 0.5}}};
  EXPECT_THAT(
      CatalogueCells(confirmed, {200, 100}),
      testing::ElementsAre("200", "100", "yes", "yes", "C5", "1", "0", "0", "1", "1", "1", "0.5"));
}

}  // namespace
}  // namespace symbench
