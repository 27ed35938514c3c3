// Inputs that break other tools, and files of earlier releases, from end to end.

#include <sys/resource.h>

#include "cli/program.h"
#include "core/status_matchers.h"
#include "datasets/folder_writer.h"
#include "detectors/recursive_wavelet/forest.h"
#include "generators/mirrored_scenes.h"
#include "generators/ornaments/dataset.h"
#include "io/csv.h"
#include "io/map_file.h"
#include "io/prediction_tables.h"
#include "opencv2/imgcodecs.hpp"
#include "opencv2/imgproc.hpp"

namespace symbench::cli {
namespace {

using testing::HasSubstr;

class InputsTest : public ProgramTest {
 protected:
  void Save(const std::string& name, const cv::Mat& image, const std::vector<int>& options = {},
            uint8_t orientation = 1) const {
    // A little-endian TIFF block with the one tag 0x0112.
    const std::vector<std::vector<uint8_t>> exif = {{'I',         'I',  42, 0, 8, 0, 0, 0, 1,
                                                     0,           0x12, 1,  3, 0, 1, 0, 0, 0,
                                                     orientation, 0,    0,  0, 0, 0, 0, 0}};
    std::vector<uint8_t> bytes;
    if (orientation == 1) {
      cv::imencode(platform::Extension(name), image, bytes, options);
    } else {
      cv::imencodeWithMetadata(platform::Extension(name), image, {cv::IMAGE_METADATA_EXIF}, exif,
                               bytes);
    }
    folder.Write("in/" + name, std::string(bytes.begin(), bytes.end()));
  }

  // Every image's best axis is the scene's, at this many times its size.
  void ExpectTheAxis(size_t images, double scale = 1) const {
    const Outcome outcome = Symbench("detect in --detector loy --out out --no-overlays --no-cache");
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    ASSERT_OK_AND_ASSIGN(const io::PredictionTables found,
                         io::ReadPredictionTables(folder / "out"));
    ASSERT_EQ(found.size(), images);
    const Segment truth = scene.truth.axes[0].segment;
    for (const auto& [name, prediction] : found) {
      const Segment axis = prediction.axes.at(0).segment;
      // A wrong rotation or flip is off by 40 degrees or more.
      EXPECT_LT(Degrees(AngleBetween(axis, truth)), 2) << name;
      EXPECT_LT(Distance(Midpoint(axis) / scale, truth), 2) << name;
    }
  }

  const datasets::Sample scene = generators::MakeMirroredScene(
      {.size = {300, 200}, .axis_angle_rad = Radians(65), .clutter_shapes = 0}, 0);
  const cv::Mat pixels = *scene.image.Pixels();
};

TEST_F(InputsTest, OneImageHasTheSameAxisInEveryFormat) {
  for (const char* name : {"a.png", "b.JPG", "c.tiff", "d.webp", "e.bmp"}) Save(name, pixels);
  Save("progressive.jpg", pixels, {cv::IMWRITE_JPEG_PROGRESSIVE, 1});
  cv::Mat other;
  pixels.convertTo(other, CV_16U, 257);
  Save("deep.png", other);
  cv::cvtColor(pixels, other, cv::COLOR_BGR2BGRA);
  Save("alpha.png", other);
  cv::cvtColor(pixels, other, cv::COLOR_BGR2GRAY);
  Save("grey.png", other);
  ExpectTheAxis(9);
}

TEST_F(InputsTest, CoordinatesAreThoseOfAViewerInEveryExifOrientation) {
  // How the stored image is flipped, after transposing for 5 to 8; 2 is not at all.
  constexpr int kFlips[] = {2, 1, -1, 0, 2, 0, -1, 1};
  for (uint8_t orientation = 1; orientation <= 8; ++orientation) {
    cv::Mat stored = orientation > 4 ? cv::Mat(pixels.t()) : pixels.clone();
    if (kFlips[orientation - 1] != 2) cv::flip(stored, stored, kFlips[orientation - 1]);
    Save(std::to_string(orientation) + ".jpg", stored, {}, orientation);
  }
  ExpectTheAxis(8);
}

TEST_F(InputsTest, A24MegapixelPhotoTakesBoundedMemoryAndHasFullSizeCoordinates) {
  cv::Mat large;
  cv::resize(pixels, large, {6000, 4000});
  Save("large.jpg", large);
  ExpectTheAxis(1, 20);
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  EXPECT_LT(usage.ru_maxrss, 1'000'000) << "kilobytes";
}

TEST_F(InputsTest, OneStemInTwoFoldersGivesTwoResults) {
  Save("left/a.png", pixels);
  Save("right/a.png", pixels);
  ExpectTheAxis(2);
}

TEST_F(InputsTest, TheTruthScoresOneAndNothingScoresZeroUnderEveryProtocolOfLists) {
  ASSERT_OK(datasets::WriteOwnFolder(
      **generators::OrnamentScenes({.kinds = {generators::OrnamentKind::kDihedral}}, 3),
      {folder / "set"}));
  folder.Write("none/axes.csv", "image,x1,y1,x2,y2\n");
  folder.Write("none/centres.csv", "image,x,y\n");
  const Outcome outcome = Symbench(
      "compare --dataset set set none --metrics "
      "wf1,wf1_calibrated,wf1_segments,cvpr2011,cvpr2013,cvpr2013_strict,"
      "cvpr2013_segment,iccv2017,iccv2017_segment,line_only,centres,centres_strict,centres_wide,"
      "one_point,all_axes");
  ASSERT_EQ(outcome.status, 0) << outcome.errors;
  ASSERT_OK_AND_ASSIGN(
      const io::CsvTable table,
      io::CsvTable::Read(folder / "comparison/tables/compare_ranking.csv", {"row"}));
  int checked = 0;
  for (int row = 0; row < table.rows(); ++row) {
    const std::string detector = table.Text(row, "row");
    if ((detector != "set" && detector != "none") || table.Text(row, "column") == "Rank") continue;
    EXPECT_EQ(table.Text(row, "value"), detector == "set" ? "1" : "0") << table.Text(row, "column");
    ++checked;
  }
  EXPECT_EQ(checked, 30);
}

TEST_F(InputsTest, AChangedByteOfWeightsIsNotServedFromTheCache) {
  Save("a.png", pixels);
  std::string weights = *platform::ReadFile("cli/testdata/weights_v1.safetensors");
  const auto entries_after_detect = [&] {
    folder.Write("w.safetensors", weights);
    EXPECT_EQ(Symbench("detect in --detector unet --weights w.safetensors --out out").status, 0);
    return Symbench("cache").out;
  };
  EXPECT_THAT(entries_after_detect(), HasSubstr(" 1 entries"));
  EXPECT_THAT(entries_after_detect(), HasSubstr(" 1 entries"));
  weights[weights.size() - 4] ^= 1;
  EXPECT_THAT(entries_after_detect(), HasSubstr(" 2 entries"));
}

TEST_F(InputsTest, WeightsOfVersion1GiveTheMapThatTheyGaveThen) {
  for (const std::string name : {"weights_v1.safetensors", "picture.png"})
    folder.Write(name, *platform::ReadFile("cli/testdata/" + name));
  ASSERT_EQ(
      Symbench("detect picture.png --detector unet --weights weights_v1.safetensors --out out")
          .status,
      0);
  ASSERT_OK_AND_ASSIGN(const cv::Mat1f then, io::ReadMap("cli/testdata/map_v1.png", {64, 64}));
  ASSERT_OK_AND_ASSIGN(const cv::Mat1f now, io::ReadMap(folder / "out/picture.png", {64, 64}));
  // Processors round sums differently.
  EXPECT_LT(cv::norm(now, then, cv::NORM_INF), 0.01);
  EXPECT_GT(cv::norm(then - cv::mean(then), cv::NORM_INF), 0.1);
}

TEST_F(InputsTest, MirrorMatchWeightsOfVersion1StillFindAnAxis) {
  folder.Write("v1.safetensors",
               *platform::ReadFile("cli/testdata/mirror_match_fast_v1.safetensors"));
  const datasets::Sample scene = generators::MakeMirroredScene({.max_objects = 1}, 0);
  folder.Write("scene.png", io::EncodeImage(*scene.image.Pixels(), ".png"));
  ASSERT_EQ(
      Symbench("detect scene.png --detector mirror_match_fast --weights v1.safetensors --out out")
          .status,
      0);
  const Segment found = io::ReadPredictionTables(folder / "out")->at("scene").axes.at(0).segment;
  EXPECT_LT(Distance(Midpoint(found), scene.truth.axes[0].segment), 2);
}

TEST_F(InputsTest, ScenesAndAForestOfVersion1StillOpen) {
  folder.Write("scenes.binpb", *platform::ReadFile("cli/testdata/scenes_v1.binpb"));
  EXPECT_EQ(Symbench("generate clutter --from scenes.binpb --out set").status, 0);
  EXPECT_EQ(File("set/scenes.binpb"), File("scenes.binpb"));
  const std::string bytes = *platform::ReadFile("cli/testdata/forest_v1.safetensors");
  ASSERT_OK_AND_ASSIGN(const auto forest, detectors::recursive_wavelet::Forest::Parse(bytes));
  EXPECT_EQ(forest.Serialise(), bytes);
}

}  // namespace
}  // namespace symbench::cli
