#include "datasets/competitions/json_sets.h"

#include "core/status_matchers.h"
#include "datasets/layouts.h"
#include "platform/scratch_folder.h"

namespace symbench::datasets {
namespace {

using testing::ElementsAre;

class JsonSets : public testing::Test {
 protected:
  void Add(const std::string& image, const std::string& label, const std::string& text) {
    folder_.Write(image, io::EncodeImage(cv::Mat1b(60, 80, 128), ".jpg"));
    folder_.Write(label, text);
  }

  const platform::ScratchFolder folder_;
};

TEST_F(JsonSets, LdrsTakesTheFirstTwoPointsOfEachShape) {
  Add("test/a.b.jpg", "test/a.b.json",
      R"({"shapes": [{"points": [[1, 2.5], [3, 4], [9, 9]]}, {"points": [[5, 6], [7, 8]]}]})");
  Add("train/c.jpg", "train/c.json", R"({"shapes": []})");
  ASSERT_TRUE(IsLdrs(folder_.path()));
  ASSERT_OK_AND_ASSIGN(const DatasetPtr set, OpenLdrs(folder_.path()));
  EXPECT_THAT(ItemNames(set->info()), ElementsAre("c", "a.b"));
  EXPECT_EQ(set->info().items[1].subset, "test");
  ASSERT_OK_AND_ASSIGN(const Sample sample, set->Load(1));
  EXPECT_EQ(sample.truth.size, cv::Size(80, 60));
  ASSERT_EQ(sample.truth.axes.size(), 2);
  EXPECT_EQ(sample.truth.axes[0].segment, (Segment{{1, 2.5}, {3, 4}}));
}

TEST_F(JsonSets, ALabelOfTheWrongShapeIsNamed) {
  for (const char* text : {"", "[1]", R"({"shape": []})", R"({"shapes": [{"points": [[1, 2]]}]})",
                           R"({"shapes": [{"points": [[1, "x"], [3, 4]]}]})",
                           R"({"shapes": [{"points": [[1, 1e30], [3, 4]]}]})"}) {
    Add("val/a.jpg", "val/a.json", text);
    EXPECT_THAT(OpenLdrs(folder_.path()), FailsWith("val/a.json")) << text;
  }
}

TEST_F(JsonSets, ALabelOrAnImageOnItsOwnIsNamed) {
  Add("val/a.jpg", "val/b.json", R"({"shapes": []})");
  EXPECT_THAT(OpenLdrs(folder_.path()), FailsWith("b.json", "without its image"));
  Add("val/b.jpg", "val/b.json", R"({"shapes": []})");
  ASSERT_OK_AND_ASSIGN(const DatasetPtr set, OpenLdrs(folder_.path()));
  EXPECT_THAT(ItemNames(set->info()), ElementsAre("b"));
  EXPECT_THAT(set->info().notes, ElementsAre(testing::HasSubstr("left out, 1 in all: 'a.jpg'")));
}

TEST_F(JsonSets, DendiHasPolylinesAndEllipsesAndTakesItsSubsetsFromTheSplit) {
  Add("symmetry/reflection/coco/x/1.jpg", "symmetry/reflection/coco/x/1.jpg.json", R"({
      "initialLabels": [{"label": "reflection", "shape": {"coordinates": [[0, 0], [1, 1]]}}],
      "figures": [
        {"label": "reflection", "shape": {"coordinates": [[0, 0], [10, 0], [10, 10]]}},
        {"label": "reflection-circle", "shape": {"coordinates": [[1, 2], [3, 4]]}},
        {"label": "reflection-circle",
         "shape": {"coordinates": [[31, 20], [30, 15], [30, 25], [20, 20], [40, 20]]}},
        {"label": "reflection-circle",
         "shape": {"coordinates": [[30, 15], [30, 25], [20, 20], [40, 20]]}}]})");
  ASSERT_TRUE(IsDendi(folder_.path()));
  ASSERT_OK_AND_ASSIGN(DatasetPtr set, OpenDendi(folder_.path()));
  EXPECT_EQ(set->info().items.at(0).subset, "");

  folder_.Write("reflection_split.json", R"({"val_img": [], "val_ann": [],
      "train_img": ["symmetry/reflection/coco/x/2.jpg"],
      "train_ann": ["symmetry/reflection/coco/x/2.jpg.json"],
      "test_img": ["symmetry/reflection/coco/x/1.jpg"],
      "test_ann": ["symmetry/reflection/coco/x/1.jpg.json"]})");
  ASSERT_OK_AND_ASSIGN(set, OpenDendi(folder_.path()));
  EXPECT_EQ(set->info().items.at(0).subset, "test");
  EXPECT_THAT(set->info().absent, ElementsAre("2"));
  ASSERT_OK_AND_ASSIGN(const Sample sample, set->Load(0));
  ASSERT_EQ(sample.truth.axes.size(), 3);
  EXPECT_EQ(sample.truth.axes[1].segment, (Segment{{10, 0}, {10, 10}}));
  ASSERT_EQ(sample.truth.ellipses.size(), 2);
  EXPECT_EQ(sample.truth.ellipses[0].centre, Point(31, 20));
  EXPECT_EQ(sample.truth.ellipses[1].centre, Point(30, 20));
  EXPECT_EQ(sample.truth.ellipses[1].width_px, 20);
  EXPECT_EQ(sample.truth.ellipses[1].height_px, 10);
}

TEST_F(JsonSets, DendiCountsShapesWithTooFewOrTooManyPoints) {
  Add("symmetry/reflection/1.jpg", "symmetry/reflection/1.jpg.json", R"({"figures": [
    {"label": "reflection", "shape": {"coordinates": [[4, 4]]}},
    {"label": "reflection-circle", "shape": {"coordinates": [[1, 1], [2, 2], [3, 3]]}},
    {"label": "reflection-circle",
     "shape": {"coordinates": [[31, 20], [30, 15], [30, 25], [20, 20], [40, 20], [0, 0]]}}]})");
  ASSERT_OK_AND_ASSIGN(const DatasetPtr set, OpenDendi(folder_.path()));
  EXPECT_THAT(set->info().notes, ElementsAre(testing::HasSubstr("points: 3.")));
  ASSERT_OK_AND_ASSIGN(const Sample sample, set->Load(0));
  EXPECT_TRUE(sample.truth.axes.empty());
  ASSERT_EQ(sample.truth.ellipses.size(), 1);
  EXPECT_EQ(sample.truth.ellipses[0].centre, Point(31, 20));
  EXPECT_EQ(sample.truth.ellipses[0].width_px, 20);
}

TEST_F(JsonSets, LabelMeHasLinesAndPointsAndStatesItsImagesSize) {
  const std::string shapes = R"({"shapes": [{"shape_type": "line", "points": [[1, 2], [3, 4]]},
      {"shape_type": "circle", "points": [[5, 6], [8, 10]]},
      {"shape_type": "rectangle", "points": [[1, 2], [3, 4]]}], )";
  Add("a.JPG", "a.json", shapes + R"("imageWidth": 80, "imageHeight": 60})");
  Add("b.jpg", "b.json", shapes + R"("imageWidth": 60, "imageHeight": 80})");
  Add("unlabelled.jpg", "settings.json", "{}");
  ASSERT_OK_AND_ASSIGN(const DatasetPtr set, OpenFolder(folder_.path()));
  EXPECT_EQ(set->info().notes.size(), 2);
  ASSERT_OK_AND_ASSIGN(const Sample sample, set->Load(0));
  ASSERT_EQ(sample.truth.axes.size(), 1);
  EXPECT_EQ(sample.truth.axes[0].segment, (Segment{{1, 2}, {3, 4}}));
  EXPECT_THAT(sample.truth.centres, ElementsAre(Centre{{5, 6}, 5}));
  EXPECT_THAT(set->Load(1), FailsWith("b.json", "60x80", "EXIF"));
}

TEST_F(JsonSets, DendiRotationHasTruncatedCentresWithTheirOrder) {
  Add("symmetry/rotation/1.jpg", "symmetry/rotation/1.jpg.json", R"({"figures": [
      {"label": "rotation-polygon", "shape": {"coordinates": [[5.9, 6.2], [9, 9]]},
       "attributes": [{"value": "-4"}]},
      {"label": "rotation-circle", "shape": {"coordinates": [[7, 8]]},
       "attributes": [{"value": 0}]}]})");
  ASSERT_TRUE(IsDendi(folder_ / "symmetry/rotation"));
  ASSERT_OK_AND_ASSIGN(const DatasetPtr set, OpenDendi(folder_ / "symmetry/rotation/"));
  EXPECT_TRUE(set->info().labels_centres);
  EXPECT_FALSE(set->info().labels_axes);
  ASSERT_OK_AND_ASSIGN(const Sample sample, set->Load(0));
  EXPECT_THAT(sample.truth.centres,
              ElementsAre(Centre{.position = {5, 6}, .order = 4}, Centre{.position = {7, 8}}));
}

}  // namespace
}  // namespace symbench::datasets
