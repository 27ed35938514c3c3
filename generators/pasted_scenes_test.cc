#include "generators/pasted_scenes.h"

#include "generators/ornaments/material.h"
#include "gtest/gtest.h"
#include "opencv2/core.hpp"

namespace symbench::generators {
namespace {

// The mean difference of colour between points near the axis and their mirror images.
double MirrorMismatch(const cv::Mat3b& image, const Segment& axis, double reach_px) {
  const Point along = axis.b - axis.a;
  const Point across = Point(along.y, -along.x) / Length(axis);
  const cv::Rect bounds({}, image.size());
  double total = 0;
  int count = 0;
  for (int row = 10; row < 30; ++row) {
    for (int step = 1; step <= 10; ++step) {
      const Point middle = axis.a + along * row / 40, offset = across * reach_px * step / 10;
      const cv::Point left = middle - offset, right = middle + offset;
      if (!bounds.contains(left) || !bounds.contains(right)) continue;
      total += cv::norm(cv::Vec3d(image(left)) - cv::Vec3d(image(right)));
      ++count;
    }
  }
  return total / count;
}

TEST(PastedScenes, LabelledAxesMirrorTheImageFarBetterThanShiftedOnes) {
  for (const PastedKind kind : {PastedKind::kCutOuts, PastedKind::kWhole, PastedKind::kShapes}) {
    double labelled = 0, shifted = 0;
    for (int seed = 0; seed < 8; ++seed) {
      const OrnamentScene scene = MakePastedScene(kind, PaintedMaterial, Random(seed));
      ASSERT_FALSE(scene.truth.axes.empty());
      for (const auto& [axis, votes, width_px] : scene.truth.axes) {
        const double reach_px =
            kind == PastedKind::kShapes ? width_px / 2 : std::min(width_px / 4, 20.0);
        const Point shift =
            Point(axis.b.y - axis.a.y, axis.a.x - axis.b.x) / Length(axis) * reach_px / 2;
        labelled += MirrorMismatch(scene.image, axis, reach_px);
        shifted += MirrorMismatch(scene.image, {axis.a + shift, axis.b + shift}, reach_px);
      }
    }
    // Not 0, since sides are lit and sheared on purpose.
    EXPECT_LT(labelled, 0.6 * shifted) << static_cast<int>(kind);
  }
}

TEST(PastedScenes, ASeedGivesOneSceneAndNothingHasNoLabels) {
  const auto make = [] { return MakePastedScene(PastedKind::kNothing, nullptr, Random(3)); };
  EXPECT_EQ(cv::norm(make().image, make().image), 0);
  EXPECT_TRUE(make().truth.axes.empty() && make().truth.centres.empty());
}

}  // namespace
}  // namespace symbench::generators
