// The semantic model with its pretrained networks, on real photographs.

#include "human_studies/semantic/model.h"

#include <cstdlib>

#include "core/status_matchers.h"
#include "human_studies/semantic/prolog.h"

namespace symbench::human_studies::semantic {
namespace {

cv::Mat Photo(const std::string& name) {
  return io::Image::Read(std::filesystem::path(std::getenv("SYMBENCH_DATA")) / "photos" / name)
      ->Pixels()
      ->clone();
}

const SemanticModel& Model() {
  static const SemanticModel* const model = SemanticModel::Open({}, {})->release();
  return *model;
}

// As the library gives it: from the corner of the first pixel.
struct Found {
  std::string label;
  double left, top, right, bottom;
};

void ExpectObjects(const cv::Mat& photo, const std::vector<Found>& expected) {
  constexpr double kTolerancePx = 1;  // Pillow and OpenCV round differently when they resize.
  ASSERT_OK_AND_ASSIGN(const std::vector<SceneElement> objects,
                       Model().FindObjects(io::Image(photo)));
  ASSERT_EQ(objects.size(), expected.size());
  for (size_t i = 0; i < objects.size(); ++i) {
    const auto& [label, left, top, right, bottom] = expected[i];
    const cv::Rect2d box = objects[i].box + Point(0.5, 0.5);
    const double gap =
        cv::norm(cv::Vec4d(box.x - left, box.y - top, box.br().x - right, box.br().y - bottom),
                 cv::NORM_INF);
    std::cout << label << " is off by " << gap << " px\n";
    EXPECT_EQ(objects[i].label, label);
    EXPECT_LT(gap, kTolerancePx) << label;
  }
}

// The boxes are those of transformers 5.27.1: DetrImageProcessor and DetrForObjectDetection.
TEST(ModelTest, DetrGivesTheBoxesOfItsOwnLibrary) {
  ExpectObjects(Photo("1028637.jpg"), {{"wine glass", 31.34, 213.38, 118.26, 484.78},
                                       {"wine glass", 120.59, 212.22, 205.81, 480.18},
                                       {"wine glass", 218.75, 211.34, 305.45, 482.73},
                                       {"wine glass", 309.97, 211.32, 394.67, 482.26}});
  ExpectObjects(Photo("162520.jpg"), {{"dog", 124.02, 356.62, 198.92, 496.43},
                                      {"horse", 155.00, 99.44, 506.52, 508.21},
                                      {"person", 307.54, 44.17, 421.17, 338.12}});
  ExpectObjects(Photo("1418519.jpg").rowRange(0, 384).clone(),
                {{"person", 0.51, 152.68, 266.60, 320.33},
                 {"cell phone", 179.81, 307.53, 236.68, 314.88},
                 {"person", 287.91, 172.19, 512.05, 318.64}});
}

TEST(ModelTest, AMirroredCopyIsAPerfectPartnerAndAnUnmirroredOneIsNot) {
  const cv::Mat rider = Photo("162520.jpg");
  cv::Mat mirrored;
  cv::flip(rider, mirrored, 1);
  ASSERT_OK_AND_ASSIGN(const auto prolog, Prolog::Start());
  const auto similarities = [&](const cv::Mat& right) {
    cv::Mat both;
    cv::hconcat(rider, right, both);
    const View view = View::Make(io::Image(both), CentreLine(both.size())).value();
    const std::vector<SceneElement> halves = {{.box = {-0.5, -0.5, 512, 512}},
                                              {.box = {511.5, -0.5, 512, 512}}};
    EXPECT_OK(prolog->Tell(Model().FactsAbout(ElementKind::kPatch, halves, view).value()));
    std::vector<double> cosines = Model().CompareHalves(view).value();
    cosines.push_back(prolog->Numbers("perceptual_similarity([_, _], V)").value()[0]);
    return cosines;
  };
  EXPECT_THAT(similarities(mirrored),
              testing::AllOf(testing::SizeIs(6), testing::Each(testing::Gt(0.999))));
  EXPECT_THAT(similarities(rider), testing::Each(testing::Lt(0.95)));
}

TEST(ModelTest, DegenerateImagesHaveNoPatches) {
  for (const cv::Size size : {cv::Size(1, 1), cv::Size(3, 2000), cv::Size(64, 64)}) {
    ASSERT_OK_AND_ASSIGN(const View view,
                         View::Make(io::Image(cv::Mat1b::zeros(size)), CentreLine(size)));
    ASSERT_OK_AND_ASSIGN(const std::string facts, Model().PatchFacts(view));
    EXPECT_THAT(facts, testing::Not(testing::HasSubstr("element(")));
    EXPECT_OK(Model().CompareHalves(view));
  }
}

}  // namespace
}  // namespace symbench::human_studies::semantic
