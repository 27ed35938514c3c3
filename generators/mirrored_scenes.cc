#include "generators/mirrored_scenes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "core/random.h"
#include "core/settings.h"
#include "core/status_macros.h"
#include "opencv2/imgproc.hpp"

namespace symbench::generators {
namespace {

cv::Scalar RandomShapeColour(Random& random, double low, double high) {
  return {random.Uniform(low, high), random.Uniform(low, high), random.Uniform(low, high)};
}

// Irregular polygons, which unlike ellipses or rectangles have no unlabelled axes of their own.
void ScatterShapes(cv::Mat3b& canvas, int count, double radius_px, Random& random) {
  for (int i = 0; i < count; ++i) {
    const Point centre{random.Uniform(0, canvas.cols), random.Uniform(0, canvas.rows)};
    const double reach = radius_px * random.Uniform(0.3, 1);
    std::vector<cv::Point> corners(random.Integer(4, 6));
    double angle = random.Uniform(0, 2 * kPi);
    for (cv::Point& corner : corners) {
      angle += random.Uniform(0.5, 1.3) * 2 * kPi / corners.size();
      corner = centre + reach * random.Uniform(0.3, 1) * Direction(angle);
    }
    cv::fillPoly(canvas, corners, RandomShapeColour(random, 0, 255), cv::LINE_AA);
  }
}

cv::Mat3b Background(const MirroredSceneOptions& options, Random& random) {
  cv::Mat3b coarse(4, 5);
  for (cv::Vec3b& pixel : coarse) {
    const cv::Scalar colour = RandomShapeColour(random, 70, 190);
    pixel = cv::Vec3d(colour.val);
  }
  cv::Mat3b canvas;
  cv::resize(coarse, canvas, options.size, 0, 0, cv::INTER_LINEAR_EXACT);
  ScatterShapes(canvas, options.clutter_shapes, 0.08 * std::min(canvas.cols, canvas.rows), random);
  return canvas;
}

struct Disc {
  Point centre{};
  int radius_px = 0;
};

// Paints an object within the disc and gives its axis.
Segment PaintObject(cv::Mat3b& canvas, const Disc& disc, double axis_angle_rad, Random& random) {
  // The patch's middle column is the axis.
  const int r = disc.radius_px;
  cv::Mat3b patch(2 * r + 1, 2 * r + 1);
  patch.setTo(RandomShapeColour(random, 0, 255));
  ScatterShapes(patch, 70, 0.35 * r, random);

  // A cosine series in the angle from the axis is mirror-symmetric by construction.
  std::array<double, 4> waves;
  for (double& wave : waves) wave = random.Uniform(-0.09, 0.09);
  const auto outline_px = [&](double angle) {
    double relative = 0.82;
    for (size_t k = 0; k < waves.size(); ++k) relative += waves[k] * std::cos((k + 2) * angle);
    return (r - 1) * std::min(relative, 1.0);
  };
  cv::Mat1f opacity(patch.size());
  for (int y = -r; y <= r; ++y) {
    for (int x = 0; x <= r; ++x) {
      const double inside_px = outline_px(std::atan2(x, y)) - std::hypot(x, y);
      opacity(r + y, r - x) = opacity(r + y, r + x) = std::clamp(inside_px + 0.5, 0.0, 1.0);
      patch(r + y, r - x) = patch(r + y, r + x);
    }
  }

  const Point along = Direction(axis_angle_rad);
  const Point across(along.y, -along.x);
  const Point origin = disc.centre - r * (along + across);
  const cv::Matx23d place(across.x, along.x, origin.x, across.y, along.y, origin.y);
  cv::Mat placed;
  cv::Mat weight;
  cv::warpAffine(patch, placed, place, canvas.size());
  cv::warpAffine(opacity, weight, place, canvas.size());
  cv::blendLinear(placed, canvas, weight, cv::Mat(1 - weight), canvas);
  return {disc.centre - outline_px(kPi) * along, disc.centre + outline_px(0) * along};
}

std::vector<Disc> PlaceDiscs(cv::Size size, int count, Random& random) {
  constexpr int kTries = 100;
  const int side = std::min(size.width, size.height);
  std::vector<Disc> discs;
  for (int attempt = 0; attempt < kTries; ++attempt) {
    discs.clear();
    for (int i = 0; i < kTries && std::ssize(discs) < count; ++i) {
      const int r =
          cvRound(side * (count == 1 ? random.Uniform(0.25, 0.45) : random.Uniform(0.16, 0.28)));
      const Point centre{random.Uniform(r, size.width - 1 - r),
                         random.Uniform(r, size.height - 1 - r)};
      const auto apart = [&](const Disc& d) {
        return cv::norm(d.centre - centre) >= d.radius_px + r;
      };
      if (std::ranges::all_of(discs, apart)) discs.push_back({centre, r});
    }
    if (std::ssize(discs) >= std::min(count, 2)) break;
  }
  return discs;
}

class MirroredSceneSet : public datasets::Dataset {
 public:
  MirroredSceneSet(datasets::DatasetInfo info, const MirroredSceneOptions& options)
      : datasets::Dataset(std::move(info)), options_(options) {}

  absl::StatusOr<datasets::Sample> Load(int index) const override {
    return MakeMirroredScene(options_, index);
  }

 private:
  MirroredSceneOptions options_;
};

bool IsSingle(const MirroredSceneOptions& options, int index) {
  return index % 2 == 0 || options.max_objects == 1;
}

}  // namespace

datasets::Sample MakeMirroredScene(const MirroredSceneOptions& options, int index) {
  Random random(options.seed, "mirrored scene", index);
  cv::Mat3b canvas = Background(options, random);
  const int count = IsSingle(options, index) ? 1 : random.Integer(2, options.max_objects);
  Truth truth{.size = options.size};
  for (const Disc& disc : PlaceDiscs(options.size, count, random)) {
    const double angle = options.axis_angle_rad.value_or(random.Uniform(0, kPi));
    truth.axes.push_back({PaintObject(canvas, disc, angle, random)});
  }
  // Uniform noise, whose deviation is its half-width over the root of 3.
  const int reach = cvRound(options.noise_levels * std::sqrt(3.0));
  uint8_t* const samples = canvas.ptr();
  for (size_t i = 0; i < 3 * canvas.total(); ++i) {
    samples[i] = cv::saturate_cast<uint8_t>(samples[i] + random.Integer(-reach, reach));
  }
  return {io::Image(canvas), std::move(truth)};
}

absl::StatusOr<datasets::DatasetPtr> MirroredScenes(const MirroredSceneOptions& options,
                                                    int count) {
  RETURN_IF_ERROR(CheckRange("the number of scenes", count, 1, 1e6));
  RETURN_IF_ERROR(CheckRange("the width", options.size.width, 64, 4096));
  RETURN_IF_ERROR(CheckRange("the height", options.size.height, 64, 4096));
  RETURN_IF_ERROR(CheckRange("the maximum number of objects", options.max_objects, 1, 9));
  RETURN_IF_ERROR(CheckRange("the clutter", options.clutter_shapes, 0, 10000));
  RETURN_IF_ERROR(CheckRange("the noise", options.noise_levels, 0, 255));
  datasets::DatasetInfo info{.name = "mirrored_scenes",
                             .items = datasets::NumberedItems("mirrored", count)};
  for (int i = 0; i < count; ++i) {
    info.items[i].subset = IsSingle(options, i) ? "single" : "multiple";
  }
  return std::make_shared<MirroredSceneSet>(std::move(info), options);
}

}  // namespace symbench::generators
