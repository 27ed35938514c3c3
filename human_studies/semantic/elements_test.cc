// Views, poses, WordNet and the files of elements.

#include <opencv2/imgproc.hpp>

#include "core/status_matchers.h"
#include "human_studies/semantic/element_files.h"
#include "human_studies/semantic/view.h"
#include "platform/scratch_folder.h"

namespace symbench::human_studies::semantic {
namespace {

TEST(ViewTest, AnyAxisOfASymmetricImageGivesACropThatIsItsOwnMirrorImage) {
  cv::Mat1b noise(200, 200);
  cv::RNG(1).fill(noise, cv::RNG::UNIFORM, 0, 256);
  cv::GaussianBlur(noise, noise, {}, 2);
  cv::Mat vertical_flip;
  cv::flip(noise, vertical_flip, 0);
  for (const auto& [other, axis] : {std::pair(cv::Mat(noise.t()), Segment{{150, 150}, {20, 20}}),
                                    std::pair(vertical_flip, Segment{{0, 99.5}, {50, 99.5}})}) {
    ASSERT_OK_AND_ASSIGN(const View view,
                         View::Make(io::Image(cv::Mat(cv::max(noise, other))), axis));
    EXPECT_TRUE(view.InImage(view.balanced()));
    EXPECT_GT(view.balanced().area(), 0.49 * noise.total());
    const cv::Mat3b crop = view.Crop(view.balanced(), {64, 64});
    cv::Mat mirrored;
    cv::flip(crop, mirrored, 1);
    EXPECT_LE(cv::norm(crop, mirrored, cv::NORM_INF), 1);  // Rounding.
  }
}

TEST(ViewTest, AboutTheCentreLineItIsTheImageItself) {
  const io::Image image(cv::Mat1b({2, 3}, {1, 2, 3, 4, 5, 6}));
  ASSERT_OK_AND_ASSIGN(const View view, View::Make(image, CentreLine(image.size())));
  EXPECT_EQ(view.ToView(Point(2, 1)), Point(2, 1));
  EXPECT_NEAR(view.balanced().area(), 6, 1e-3);
  EXPECT_EQ(view.Crop(view.window(), {3, 2})(1, 2), cv::Vec3b(6, 6, 6));
  EXPECT_THAT(View::Make(image, {{9, 0}, {9, 1}}), FailsWith("not a line through", "3x2"));
  EXPECT_THAT(View::Make(image, {{1, 1}, {1, 1}}), FailsWith("not a line through"));
}

TEST(PoseTest, TheFacingOfATurnedHeadIsItsTurn) {
  Pose pose;
  EXPECT_FALSE(FacingOf(pose));
  pose[0] = Point(16 * std::sin(Radians(30)), 0);  // The head is 20 wide.
  pose[3] = Point(10 * std::cos(Radians(30)), 0);
  EXPECT_EQ(FacingOf(pose)->yaw_deg, -90);
  pose[4] = -*pose[3];
  EXPECT_NEAR(FacingOf(pose)->yaw_deg, 30, 1e-9);
}

TEST(PoseTest, ABodyAndItsMirrorImageDoNotDiverge) {
  Body body{{0, 0, 50, 100}};
  Body image{{150, 0, 50, 100}};
  cv::RNG random(1);
  for (int joint = 0; joint < 11; ++joint) {
    const Point place(random.uniform(0, 50), random.uniform(0, 100));
    body.pose[joint] = place;
    image.pose[joint == 0       ? 0
               : joint % 2 == 1 ? joint + 1
                                : joint - 1] = Point(200 - place.x, place.y);
  }
  const std::vector<PartDivergence> parts = ComparePoses(body, image);
  ASSERT_EQ(parts.size(), 2);  // The legs are unseen.
  for (const PartDivergence& part : parts) EXPECT_NEAR(part.value, 0, 1e-9) << part.part;
  for (const PartDivergence& part : ComparePoses(body, body))
    EXPECT_GT(part.value, 0.1) << part.part;
}

TEST(WordNetTest, KnowsEveryClassAndHowAlikeTwoAre) {
  ASSERT_OK_AND_ASSIGN(const WordNet wordnet, WordNet::Open());
  ASSERT_EQ(ImageNetSynsets().size(), 1000);
  EXPECT_EQ(wordnet.Name(ImageNetSynsets().front()), "tench");
  EXPECT_EQ(wordnet.Name(ImageNetSynsets().back()), "toilet tissue");
  const Synset dog = *wordnet.Find("dog");
  const Synset cat = *wordnet.Find("Cat");
  for (const Synset synset : ImageNetSynsets())
    EXPECT_GT(wordnet.Similarity(synset, dog), 0) << synset;
  for (const auto& [number, known] : CocoClasses())
    EXPECT_GT(wordnet.Similarity(known.synset, dog), 0) << known.name;
  EXPECT_EQ(wordnet.Similarity(dog, cat), 24.0 / 28);
  const std::vector<WeightedSynset> either = {{dog, 0.5}, {cat, 0.5}};
  EXPECT_DOUBLE_EQ(wordnet.Similarity(either, either), 26.0 / 28);
  EXPECT_EQ(wordnet.Name(*wordnet.Find("oak tree")), "oak");
  EXPECT_FALSE(wordnet.Find(""));
}

// A person whose nose is at (10, 20) and left eye at (30, 60), and whose other joints are unseen.
std::string Entry(const std::string& rest) {
  std::string entry = R"({"keypoints": [10, 20, 2, 30, 60, 0.9)";
  for (int joint = 2; joint < 17; ++joint) entry += ", 5, 5, 0.1";
  return entry + "], " + rest + "}";
}

TEST(ElementFilesTest, ReadsCocoAnnotationsAndResults) {
  const platform::ScratchFolder folder;
  const auto read = [&](const std::string& json) {
    return ReadKeypoints(folder.Write("k.json", json), {"a", "000000000007"});
  };
  ASSERT_OK_AND_ASSIGN(
      auto people, read(R"({"images": [{"id": 4, "file_name": "val/a.jpg"}], "annotations": [)" +
                        Entry(R"("image_id": 4, "bbox": [1, 2, 50, 90])") + "," +
                        Entry(R"("image_id": 5)") + "]}"));
  ASSERT_EQ(people[0].size(), 1);
  EXPECT_EQ(people[0][0].box, cv::Rect2d(0.5, 1.5, 50, 90));
  EXPECT_EQ((*people[0][0].pose)[1], Point(30, 60));
  EXPECT_FALSE((*people[0][0].pose)[2]);
  ASSERT_OK_AND_ASSIGN(people, read("[" + Entry(R"("image_id": 7)") + "]"));
  EXPECT_EQ(people[1].at(0).box, cv::Rect2d(10, 20, 20, 40));
  EXPECT_EQ(WithPeople({{"person", {9, 19, 22, 44}}, {"dog", {9, 19, 22, 44}}}, people[1]).size(),
            2);

  EXPECT_THAT(read("[" + Entry(R"("image_id": 8)") + "]"),
              FailsWith("k.json", "none of the images"));
  EXPECT_THAT(read(R"([{"image_id": "a", "keypoints": [1, 2, 3]}])"),
              FailsWith("person 1", "has 3 numbers; expected 51"));
  EXPECT_THAT(read("[\n{]"), FailsWith("k.json", "line 2"));
}

TEST(ElementFilesTest, ReadsATableAndNamesItsFaults) {
  const platform::ScratchFolder folder;
  ASSERT_OK_AND_ASSIGN(const WordNet wordnet, WordNet::Open());
  const auto read = [&](const std::string& rows) {
    return ReadElements(folder.Write("e.csv", "kind,class,x,y,width,height\n" + rows), wordnet);
  };
  EXPECT_EQ(read("Object,Tree,10,20,4,6\n")->at(ElementKind::kObject)[0].box,
            cv::Rect2d(8, 17, 4, 6));
  EXPECT_THAT(read("object,qzx,1,1,4,4\n"), FailsWith("e.csv, line 2", "'qzx'"));
  EXPECT_THAT(read("blob,,1,1,4,4\n"), FailsWith("line 2", "patch or object"));
  EXPECT_THAT(read("patch,,1,1,0,4\n"), FailsWith("line 2", "width"));
}

}  // namespace
}  // namespace symbench::human_studies::semantic
