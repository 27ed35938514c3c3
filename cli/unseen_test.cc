// No image is scored by weights that saw it, from end to end.

#include "cli/program.h"
#include "core/status_matchers.h"
#include "datasets/pix2per.h"
#include "io/image.h"
#include "io/source_table.h"
#include "opencv2/imgproc.hpp"
#include "platform/environment.h"

namespace symbench::cli {
namespace {

class UnseenTest : public ProgramTest {
 protected:
  // A smaller JPEG file, or one stretched to a square.
  void SaveCopy(const std::filesystem::path& original, const std::string& name, bool square) const {
    cv::Mat pixels = *io::Image::Read(original)->Pixels();
    cv::resize(pixels, pixels, square ? cv::Size(224, 224) : pixels.size() * 2 / 3, 0, 0,
               cv::INTER_AREA);
    folder.Write(name, io::EncodeImage(pixels, ".jpg"));
  }
};

using Pix2perUnseenTest = UnseenTest;

TEST_F(Pix2perUnseenTest, AnImageAndItsCopiesGetTheWeightsOfItsFoldOnEveryRoute) {
  ASSERT_OK_AND_ASSIGN(const datasets::DatasetPtr all,
                       datasets::OpenPix2per(platform::Variable("SYMBENCH_DATA") + "/pix2per"));
  const datasets::DatasetPtr sample = datasets::FixedSample(all, 10);
  // Their order gives them other folds in this set than in PIX2PER.
  std::map<std::string, int> folds;
  for (const datasets::Item& item : sample->info().items) {
    const std::string name = std::to_string(folds.size());
    folder.Write("set/images/" + name + "_same.jpg", *platform::ReadFile(item.path));
    SaveCopy(item.path, "set/images/" + name + "_small.jpg", false);
    SaveCopy(item.path, "set/images/" + name + "_square.jpg", true);
    for (const char* kind : {"_same", "_small", "_square"}) folds[name + kind] = item.fold;
  }
  folder.Write("set/axes.csv", "image,x1,y1,x2,y2\n");
  for (const std::string route : {"set/images", "--dataset set"}) {
    ASSERT_EQ(Symbench("detect " + route + " --detector mirror_match_fast --no-overlays --out out")
                  .status,
              0);
    const io::SourceTable sources = io::ReadSourceTable(folder / "out");
    for (const auto& [name, fold] : folds) {
      EXPECT_THAT(sources.at(name).weights, testing::HasSubstr("_fold" + std::to_string(fold)))
          << route << name;
      EXPECT_FALSE(sources.at(name).trained_on);
    }
  }
}

TEST_F(UnseenTest, CopiesOfAUsersTrainingImagesAreDetectedAndNotScored) {
  ASSERT_EQ(Symbench("generate mirrored --count 10 --out set").status, 0);
  folder.Write("tiny.recipe",
               "like = unet_scratch  # small\rwidth = 4\rside_px = 32\rsteps = 2\rbatch = "
               "2\rvalidations = 1\r");
  const Outcome trained = Symbench("train tiny.recipe --dataset ./set --out weights");
  ASSERT_EQ(trained.status, 0) << trained.errors;
  for (int i = 0; i < 10; ++i)
    SaveCopy(folder / ("set/images/mirrored_000" + std::to_string(i) + ".png"),
             "copy/images/" + std::to_string(9 - i) + ".jpg", i % 2 == 0);
  folder.Write("copy/axes.csv", "image,x1,y1,x2,y2\n");

  ASSERT_EQ(Symbench("detect copy/images --detector unet --weights weights --out out").status, 0);
  for (const std::string command :
       {"score --predictions out", "compare unet:weights=weights out"}) {
    const Outcome outcome = Symbench(command + " --dataset copy --metrics wf1");
    EXPECT_THAT(outcome.out, testing::HasSubstr("8 of 10 images are left out"))
        << command << outcome.errors;
  }
  EXPECT_THAT(File("comparison/tables/compare_ranking.md"),
              testing::HasSubstr("fewer images, and so not ranked"));
}

TEST_F(UnseenTest, AnEmptyRecipeIsCalledEmpty) {
  folder.Write("empty.recipe", "# nothing yet\n");
  EXPECT_THAT(Symbench("train empty.recipe --out weights").errors,
              testing::HasSubstr("empty.recipe is empty"));
}

}  // namespace
}  // namespace symbench::cli
