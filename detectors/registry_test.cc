// What every registered detector must do.

#include "detectors/registry.h"

#include <algorithm>
#include <cmath>

#include "core/parallel.h"
#include "core/status_matchers.h"
#include "generators/mirrored_scenes.h"
#include "opencv2/imgproc.hpp"

namespace symbench::detectors {
namespace {

bool SameMap(const cv::Mat1f& a, const cv::Mat1f& b) {
  return a.size() == b.size() && (a.empty() || cv::norm(a, b) == 0);
}

// The ends of the axes, and the centres.
std::vector<Point> Places(const Prediction& prediction) {
  std::vector<Point> places;
  for (const Axis& axis : prediction.axes)
    places.insert(places.end(), {axis.segment.a, axis.segment.b});
  for (const Centre& centre : prediction.centres) places.push_back(centre.position);
  return places;
}

class EveryDetector : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    const DetectorEntry& entry = **FindDetector(GetParam());
    info = entry.info;
    auto made = entry.make({});
    if (absl::IsUnavailable(made.status())) GTEST_SKIP() << made.status().message();
    ASSERT_OK_AND_ASSIGN(detector, std::move(made));
  }

  // Detects, and checks that the prediction is well formed.
  Prediction Detect(const cv::Mat& pixels) const {
    const cv::Size size = pixels.size();
    const absl::StatusOr<Prediction> prediction =
        detector->Detect({.pixels = pixels, .size = size});
    EXPECT_OK(prediction) << size;
    if (!prediction.ok()) return {};
    for (const cv::Mat1f& map : {prediction->map, prediction->centre_map}) {
      EXPECT_TRUE(map.empty() ||
                  (map.size() == size && cv::checkRange(map, true, nullptr, -1e-5, 1 + 1e-5)))
          << size;
    }
    // Pixels reach half a pixel past their centres, and more once a reduced copy is scaled back.
    const double slack = 1 + 0.01 * std::max(size.width, size.height);
    const cv::Rect2d frame(-slack, -slack, size.width + 2 * slack, size.height + 2 * slack);
    for (const Point& place : Places(*prediction))
      EXPECT_TRUE(frame.contains(place)) << place << size;
    for (const Axis& axis : prediction->axes)
      EXPECT_TRUE(std::isfinite(axis.score) && axis.score >= 0);
    return *prediction;
  }

  DetectorInfo info;
  std::unique_ptr<Detector> detector;
};

TEST_P(EveryDetector, HasASourceHash) { EXPECT_EQ(DetectorVersion(info).size(), 16); }

TEST_P(EveryDetector, GivesTheSameAnswerOnAnyThreadAndLeavesTheImageAlone) {
  const io::Image image = generators::MakeMirroredScene({.size = {160, 128}}, 0).image;
  const std::string hash = image.Hash();
  std::vector<Prediction> answers(3);
  ASSERT_OK(ParallelFor(3, 2, [&](int i) {
    answers[i] = Detect(*image.Pixels());
    return absl::OkStatus();
  }));
  EXPECT_EQ(image.Hash(), hash);
  for (const Prediction& answer : answers) {
    EXPECT_EQ(answer.axes, answers[0].axes);
    EXPECT_EQ(answer.centres, answers[0].centres);
    EXPECT_TRUE(SameMap(answer.map, answers[0].map) &&
                SameMap(answer.centre_map, answers[0].centre_map));
  }
}

TEST_P(EveryDetector, FindsTheSameInAGreyImageSavedWithThreeChannels) {
  cv::Mat grey;
  cv::cvtColor(*generators::MakeMirroredScene({.size = {160, 128}}, 0).image.Pixels(), grey,
               cv::COLOR_BGR2GRAY);
  cv::Mat three;
  cv::cvtColor(grey, three, cv::COLOR_GRAY2BGR);
  const Prediction first = Detect(grey);
  const Prediction second = Detect(three);
  // The authors' program tells the two apart.
  EXPECT_EQ(first.axes == second.axes && SameMap(first.map, second.map),
            info.name != "wavelet_sym_original");
}

TEST_P(EveryDetector, SurvivesDegenerateImages) {
  for (const cv::Size size :
       {cv::Size(1, 1), cv::Size(2, 3), cv::Size(3, 2000), cv::Size(2000, 3), cv::Size(67, 53)}) {
    for (const int type : {CV_8UC1, CV_8UC3}) {
      cv::Mat pixels(size, type, cv::Scalar::all(128));
      Detect(pixels);
      cv::RNG(1).fill(pixels, cv::RNG::UNIFORM, 0, 256);
      Detect(pixels);
    }
  }
}

TEST_P(EveryDetector, ReportsCoordinatesAtFullSize) {
  // The scene fills the far corner of a large image. Coordinates left at a reduced size, which
  // is at most about half of this one, could not reach it.
  const cv::Mat scene =
      *generators::MakeMirroredScene(
           {.size = {256, 256}, .axis_angle_rad = kPi / 2, .clutter_shapes = 0}, 0)
           .image.Pixels();
  cv::Mat3b large(3000, 4000, cv::Vec3b::all(128));
  cv::resize(scene, large(cv::Rect(2000, 1000, 2000, 2000)), {2000, 2000});
  const Prediction prediction = Detect(large);
  const std::vector<Point> places = Places(prediction);
  ASSERT_TRUE(!places.empty() || !prediction.map.empty());
  if (places.empty()) return;
  EXPECT_TRUE(
      std::ranges::any_of(places, [](Point place) { return place.x > 1990 && place.y > 1500; }));
}

std::vector<std::string> Names() {
  std::vector<std::string> names;
  for (const DetectorEntry& entry : AllDetectors()) names.push_back(entry.info.name);
  return names;
}

INSTANTIATE_TEST_SUITE_P(Registry, EveryDetector, testing::ValuesIn(Names()),
                         [](const auto& test) { return test.param; });

TEST(Registry, AMisspeltNameGetsTheNearestOnes) {
  EXPECT_THAT(FindDetector("center_line"), FailsWith("'center_line'", "nearest are 'centre_line'"));
}

}  // namespace
}  // namespace symbench::detectors
