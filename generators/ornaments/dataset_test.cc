#include "generators/ornaments/dataset.h"

#include "core/status_matchers.h"
#include "opencv2/imgproc.hpp"
#include "platform/scratch_folder.h"

namespace symbench::generators {
namespace {

// The mean difference in levels between a disc and the same disc moved by `linear` about its
// middle.
double Mismatch(const cv::Mat& image, Point middle, double radius_px, const cv::Matx22d& linear) {
  const int reach = static_cast<int>(radius_px);
  const auto view = [&](const cv::Matx22d& m) {
    const Point corner = middle - m * Point(reach, reach);
    cv::Mat disc;
    cv::warpAffine(image, disc, cv::Matx23d(m(0, 0), m(0, 1), corner.x, m(1, 0), m(1, 1), corner.y),
                   {2 * reach + 1, 2 * reach + 1}, cv::INTER_LINEAR | cv::WARP_INVERSE_MAP);
    return disc;
  };
  cv::Mat difference;
  cv::absdiff(view(cv::Matx22d::eye()), view(linear), difference);
  cv::Mat1b inside(difference.size(), 0);
  cv::circle(inside, {reach, reach}, reach, 1, cv::FILLED);
  return cv::mean(difference, inside)[1];
}

cv::Matx22d TurnBy(double angle_rad) {
  const Point d = Direction(angle_rad);
  return {d.x, -d.y, d.y, d.x};
}

// Noise, uneven light and resampling stay under this; unrelated paint differs by about 50.
constexpr double kSameLevels = 18;

TEST(OrnamentScenes, EveryLabelIsASymmetryOfThePixels) {
  ASSERT_OK_AND_ASSIGN(const datasets::DatasetPtr set, OrnamentScenes({}, 28));
  int centres = 0;
  int axes = 0;
  for (int i = 0; i < set->size(); ++i) {
    ASSERT_OK_AND_ASSIGN(const datasets::Sample sample, set->Load(i));
    ASSERT_OK_AND_ASSIGN(const cv::Mat pixels, sample.image.Pixels());
    for (const Centre& centre : sample.truth.centres) {
      ++centres;
      EXPECT_LT(
          Mismatch(pixels, centre.position, centre.radius_px - 2, TurnBy(2 * kPi / centre.order)),
          kSameLevels)
          << i;
    }
    for (const TrueAxis& axis : sample.truth.axes) {
      ++axes;
      const cv::Matx22d mirror = TurnBy(2 * Orientation(axis.segment)) * cv::Matx22d(1, 0, 0, -1);
      // In a cross, one panel hides the middle of the other.
      const double share = set->info().items[i].subset == "crossing" ? 0.15 : 0.5;
      const Point place = axis.segment.a + share * (axis.segment.b - axis.segment.a);
      EXPECT_LT(Mismatch(pixels, place, 14, mirror), kSameLevels) << i;
    }
  }
  EXPECT_GT(centres, 20);
  EXPECT_GT(axes, 20);
}

TEST(OrnamentScenes, CrossingAxesHaveNoCentre) {
  ASSERT_OK_AND_ASSIGN(const datasets::DatasetPtr set,
                       OrnamentScenes({.kinds = {OrnamentKind::kCrossing}}, 3));
  for (int i = 0; i < set->size(); ++i) {
    ASSERT_OK_AND_ASSIGN(const datasets::Sample sample, set->Load(i));
    EXPECT_TRUE(sample.truth.centres.empty());
    ASSERT_EQ(sample.truth.axes.size(), 2);
    const auto crossing = Crossing(sample.truth.axes[0].segment, sample.truth.axes[1].segment);
    ASSERT_TRUE(crossing);
    EXPECT_GT(Mismatch(*sample.image.Pixels(), *crossing, 80, TurnBy(kPi)), kSameLevels);
  }
}

TEST(OrnamentScenes, ASceneDependsOnItsSeedAndIndexAlone) {
  const auto hash = [](uint64_t seed, int count) {
    return OrnamentScenes({.seed = seed}, count).value()->Load(1).value().image.Hash();
  };
  EXPECT_EQ(hash(1, 2), hash(1, 9));
  EXPECT_NE(hash(1, 2), hash(2, 2));
}

TEST(OrnamentScenes, AnyPhotographServesAndABrokenOneIsNamed) {
  const platform::ScratchFolder photos;
  EXPECT_THAT(OrnamentScenes({.photos = photos.path()}, 1), FailsWith("no images"));
  photos.Write("a.png", io::EncodeImage(cv::Mat1b(1, 1, 9), ".png"));
  ASSERT_OK_AND_ASSIGN(const datasets::DatasetPtr set,
                       OrnamentScenes({.photos = photos.path()}, 1));
  EXPECT_OK(set->Load(0));
  photos.Write("a.png", "not an image");
  EXPECT_THAT(set->Load(0), FailsWith("a.png"));
}

}  // namespace
}  // namespace symbench::generators
