#include "generators/clutter/scene.h"

#include <algorithm>
#include <cmath>

#include "core/status_matchers.h"

namespace symbench::generators {
namespace {

ClutterScene MakeScene(const ClutterOptions& options, int index) {
  return *MakeClutterScene(options, 1, index);
}

TEST(ClutterScene, EveryTrueAxisMirrorsTheUntiltedPattern) {
  for (int i = 0; i < 20; ++i) {
    const ClutterScene scene = MakeScene(
        {.pattern = i % 2 ? "rotation5/frieze4" : "reflection/lattice2x3", .clutter = 0}, i);
    ASSERT_EQ(scene.truth.axes.size(), i % 2 ? 5 : 1);
    for (const TrueAxis& axis : scene.truth.axes) {
      const Point along = Direction(Orientation(axis.segment));
      for (const Primitive& primitive : scene.primitives) {
        const Point offset = primitive.position - axis.segment.a;
        const Point image = axis.segment.a + 2 * offset.dot(along) * along - offset;
        EXPECT_TRUE(std::ranges::any_of(scene.primitives, [&](const Primitive& other) {
          return cv::norm(other.position - image) < 1e-6;
        }));
      }
    }
  }
}

TEST(ClutterScene, ThePatternIsInsideAndItsLeavesNameTheirPrimitives) {
  for (int i = 0; i < 200; ++i) {
    const ClutterScene scene = MakeScene({.max_size_px = 400, .tilt_deg = 0.4 * i}, i);
    EXPECT_EQ(scene.primitives.size() + scene.hidden_clutter, 45);
    for (const Term* leaf : Leaves(scene.foreground)) {
      EXPECT_EQ(scene.primitives[leaf->primitive].position, leaf->position);
      EXPECT_TRUE(Frame(scene.truth.size).contains(leaf->position));
    }
    const Centre& centre = scene.truth.centres[0];
    for (const Primitive& item : scene.primitives) {
      EXPECT_TRUE(item.assessment == 1 ||
                  cv::norm(item.position - centre.position) >= centre.radius_px);
    }
  }
}

TEST(ClutterScene, ATiltedAxisStillRunsThroughItsPrimitive) {
  const ClutterScene scene = MakeScene({.clutter = 0, .tilt_deg = 60}, 0);
  for (const TrueAxis& axis : scene.truth.axes) {
    EXPECT_EQ(std::ranges::count_if(scene.primitives,
                                    [&](const Primitive& primitive) {
                                      return Distance(primitive.position, axis.segment) < 1e-6 &&
                                             std::abs(std::sin(primitive.orientation_rad -
                                                               Orientation(axis.segment))) < 1e-6;
                                    }),
              1);
  }
}

TEST(ClutterScene, ATiltOfSixtyDegreesHalvesTheArea) {
  const auto area = [](double tilt_deg) {
    const Term term =
        MakeScene({.pattern = "rotation4", .max_size_px = 50, .tilt_deg = tilt_deg}, 0).foreground;
    return (term.parts[2].position - term.parts[0].position)
        .cross(term.parts[3].position - term.parts[1].position);
  };
  EXPECT_NEAR(area(60) / area(0), 0.5, 0.002);  // Perspective adds little to so small a pattern.
}

TEST(ClutterScene, DarkClutterLiesWhereTheUsualClutterDoes) {
  const ClutterScene usual = MakeScene({}, 0);
  const ClutterScene dark = MakeScene({.min_clutter_assessment = 1}, 0);
  ASSERT_EQ(dark.primitives.size(), usual.primitives.size());
  for (size_t i = 0; i < dark.primitives.size(); ++i) {
    EXPECT_EQ(dark.primitives[i].position, usual.primitives[i].position);
    EXPECT_EQ(dark.primitives[i].assessment, 1);
  }
}

TEST(ClutterScene, DisplacementAndOcclusionChangeNothingElse) {
  const ClutterScene plain = MakeScene({.pattern = "lattice20x20"}, 0);
  const ClutterScene changed =
      MakeScene({.pattern = "lattice20x20", .displacement = 0.3, .occlusion = 0.25}, 0);
  EXPECT_EQ(changed.truth.centres, plain.truth.centres);
  EXPECT_EQ(changed.primitives.size(), plain.primitives.size() - 100);
  double squares = 0;
  for (int i = 0; i < 400; ++i) {
    const Term& leaf = plain.foreground.parts[i];
    squares +=
        std::pow(cv::norm(changed.foreground.parts[i].position - leaf.position) / leaf.scale_px, 2);
  }
  EXPECT_NEAR(std::sqrt(squares / 800), 0.3, 0.025);  // Three standard errors.
}

TEST(ClutterScene, ImpossibleOptionsAreNamed) {
  EXPECT_THAT(Validate({.clutter = -1}), FailsWith("clutter is -1", "0 to 10000"));
  EXPECT_THAT(Validate({.max_size_px = 600}), FailsWith("size is 600", "larger than the frame"));
  EXPECT_THAT(Validate({.min_size_px = 200}), FailsWith("minimum size is 200"));
  EXPECT_THAT(Validate({.tilt_deg = 90}), FailsWith("tilt is 90"));
  EXPECT_THAT(Validate({.displacement = NAN}), FailsWith("displacement is nan"));
  EXPECT_THAT(Validate({.occlusion = 2}), FailsWith("occlusion is 2"));
}

}  // namespace
}  // namespace symbench::generators
