#include "generators/digits/element.h"

#include "generators/digits/warp.h"
#include "gtest/gtest.h"
#include "opencv2/core.hpp"

namespace symbench::generators {
namespace {

Element MakeTestElement(ElementType type, int index) {
  Random random(1, "element", index);
  return MakeElement(type, *DrawnGlyphs(), 20, random);
}

// OpenCV's flip codes: 1 is left to right, 0 top to bottom.
bool EqualsItsFlip(const cv::Mat& pixels, int code) {
  cv::Mat flipped;
  cv::flip(pixels, flipped, code);
  return cv::norm(pixels, flipped, cv::NORM_INF) == 0;
}

TEST(Element, ASingleEqualsItsMirrorImageAboutItsAxis) {
  for (int i = 0; i < 100; ++i) {
    const Element element = MakeTestElement(ElementType::kSingle, i);
    EXPECT_TRUE(EqualsItsFlip(element.pixels, 1));
    ASSERT_EQ(element.axes.size(), 1);
    const double middle = (element.pixels.cols - 1) / 2.0;
    EXPECT_EQ(element.axes[0], (Segment{{middle, 0}, {middle, element.pixels.rows - 1.0}}));
  }
}

TEST(Element, ADoubleIsSymmetricAboutTwoPerpendicularAxes) {
  for (int i = 0; i < 100; ++i) {
    const Element element = MakeTestElement(ElementType::kDouble, i);
    EXPECT_TRUE(EqualsItsFlip(element.pixels, 0) && EqualsItsFlip(element.pixels, 1));
    ASSERT_EQ(element.axes.size(), 2);
    EXPECT_DOUBLE_EQ(AngleBetween(element.axes[0], element.axes[1]), kPi / 2);
  }
}

TEST(Element, ASkewedAxisIsTheImageOfTheVerticalOne) {
  for (int i = 0; i < 100; ++i) {
    const Element element = MakeTestElement(ElementType::kSkewedSingle, i);
    EXPECT_FALSE(EqualsItsFlip(element.pixels, 1));
    const Point top = Project(element.skew.inv(), element.axes[0].a);
    const Point bottom = Project(element.skew.inv(), element.axes[0].b);
    EXPECT_NEAR(top.x, bottom.x, 1e-9);
    EXPECT_NEAR(top.y, 0, 1e-9);
  }
}

TEST(Element, DecoysAreVisibleButHaveNeitherSymmetryNorLabels) {
  for (int i = 0; i < 100; ++i) {
    const Element element =
        MakeTestElement(i % 2 ? ElementType::kReflectionDecoy : ElementType::kRotationDecoy, i);
    EXPECT_GE(cv::norm(element.pixels, cv::NORM_INF), 32);
    EXPECT_FALSE(EqualsItsFlip(element.pixels, 1));
    EXPECT_TRUE(element.axes.empty() && element.centres.empty());
  }
}

TEST(Element, ARotationOfEvenOrderIsCentredOnItsLabel) {
  for (int i = 0; i < 40; ++i) {
    const Element element = MakeTestElement(ElementType::kRotation, i);
    ASSERT_EQ(element.centres.size(), 1);
    if (element.centres[0].order % 2 == 1) continue;
    // Rounding may blacken the outermost row on one side only.
    EXPECT_LT(cv::norm(element.centres[0].position - Frame(element.pixels.size()).br() / 2), 0.75);
  }
}

}  // namespace
}  // namespace symbench::generators
