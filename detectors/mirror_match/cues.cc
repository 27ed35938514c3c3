#include "detectors/mirror_match/cues.h"

#include <algorithm>
#include <cmath>

#include "Eigen/Core"
#include "learning/preprocessing.h"
#include "opencv2/imgproc.hpp"

namespace symbench::detectors::mirror_match {
namespace {

constexpr int kCellPx = 4;

using LaneArray = Eigen::Array<float, kLanes, 1>;
using Cell = Eigen::Array<float, kLanes, kCueSlots>;

template <typename Image>
Image Blurred(const Image& image, double deviation) {
  const int taps = 2 * cvCeil(2.5 * deviation) + 1;
  Image blurred;
  cv::GaussianBlur(image, blurred, {taps, taps}, deviation);
  return blurred;
}

struct Slopes {
  explicit Slopes(const cv::Mat3f& colour) {
    cv::Sobel(colour, x, CV_32F, 1, 0, 3, 1.0 / 8);
    cv::Sobel(colour, y, CV_32F, 0, 1, 3, 1.0 / 8);
  }

  // The cosine and sine of twice the edge's angle, both times its strength, and the strength.
  cv::Mat3f Edges() const {
    cv::Mat3f edges(x.size());
    for (int i = 0, count = static_cast<int>(x.total()); i < count; ++i) {
      const cv::Vec3f dx = x[0][i], dy = y[0][i];
      const float strength = std::sqrt(dx.dot(dx) + dy.dot(dy) + 1e-6F);
      edges[0][i] = {(dx.dot(dx) - dy.dot(dy)) / strength, 2 * dx.dot(dy) / strength, strength};
    }
    return edges;
  }

  cv::Mat3f x, y;
};

cv::Mat1f LogStrength(const cv::Mat3f& edges) {
  cv::Mat1f strength;
  cv::extractChannel(edges, strength, 2);
  cv::log(strength + 0.01, strength);
  return strength;
}

// Lightness, red against green, and yellow against blue.
cv::Mat3f OpponentColours(const cv::Mat& pixels, cv::Size size) {
  cv::Mat3f colours;
  learning::ResizeToRgb(pixels, size).convertTo(colours, CV_32F, 1.0 / 255);
  cv::transform(colours, colours, cv::Matx33f(0.25, 0.5, 0.25, 1, -1, 0, 0.5, 0.5, -1));
  return colours;
}

void NormaliseLanes(Cell* cells, int count) {
  LaneArray mean = LaneArray::Zero();
  for (int i = 0; i < count; ++i) mean += cells[i].square().rowwise().sum().sqrt();
  const LaneArray floor = 0.5F * (mean / count).square() + 1e-5F;
  for (int i = 0; i < count; ++i) {
    const LaneArray length = (cells[i].square().rowwise().sum() + floor).sqrt();
    cells[i].colwise() /= length;
  }
}

}  // namespace

cv::Mat ComputeCues(const cv::Mat& pixels) {
  const cv::Size working = WorkingSize(pixels.size());
  const cv::Size grid((working.width + 2) / kCellPx, (working.height + 2) / kCellPx);
  const cv::Mat3f detailed = OpponentColours(pixels, grid * 2);
  const cv::Mat3f colour = learning::Resize(detailed, grid);
  const cv::Mat3f surround = Blurred(colour, 5);
  const Slopes slopes(colour);
  const Slopes wide_slopes(Blurred(colour, 2));
  const cv::Mat3f fine_edges = learning::Resize(Slopes(detailed).Edges(), grid);
  const cv::Mat3f edges = slopes.Edges();
  const cv::Mat3f texture = Blurred(fine_edges, 2);
  const cv::Mat1f fine = LogStrength(fine_edges), coarse = LogStrength(edges);
  const cv::Mat1f fine_near = Blurred(fine, 1.5), fine_far = Blurred(fine, 5);
  const cv::Mat1f coarse_near = Blurred(coarse, 3);
  const cv::Scalar mean = cv::mean(colour);
  const cv::Vec3f mean_colour = cv::Vec3d(mean.val);
  const auto mean_fine = static_cast<float>(cv::mean(fine)[0]);
  const auto mean_coarse = static_cast<float>(cv::mean(coarse)[0]);

  cv::Mat cues(grid, CV_32FC(kCueChannels));
  Cell* const cells = cues.ptr<Cell>();
  for (int i = 0; i < grid.area(); ++i) {
    const auto at = [i](const auto& image) { return image[0][i]; };
    const auto set = [&](int lane, float a, float b, float c, float d = 0) {
      cells[i].row(lane) = Eigen::Array4f(a, b, c, d);
    };
    const cv::Vec3f local = at(colour) - at(surround), global = at(colour) - mean_colour;
    const cv::Vec3f dx = at(slopes.x), dy = at(slopes.y), detail = at(fine_edges) - at(texture);
    set(0, local[0], local[1], local[2]);
    set(1, global[0], global[1], global[2]);
    set(2, at(fine) - at(fine_near), at(fine_near) - at(fine_far), at(coarse) - at(coarse_near));
    set(3, at(fine) - mean_fine, at(coarse) - mean_coarse, at(fine_far) - mean_fine);
    set(4, dx[0], 2 * at(wide_slopes.x)[0], dy[0], 2 * at(wide_slopes.y)[0]);
    set(5, dx[1], dx[2], dy[1], dy[2]);
    set(6, at(fine_edges)[0], at(edges)[0], at(fine_edges)[1], at(edges)[1]);
    set(7, at(texture)[0], detail[0], at(texture)[1], detail[1]);
  }
  NormaliseLanes(cells, grid.area());
  return cues;
}

std::array<float, kCueChannels> Recolouring(const std::array<float, 3>& signs) {
  std::array<float, kCueChannels> factors;
  factors.fill(1);
  for (int slot = 0; slot < kCueSlots; ++slot) {
    float* const lanes = &factors[slot * kLanes];
    lanes[0] = lanes[1] = signs[slot % 3];
    lanes[4] = signs[0];
    lanes[5] = signs[1 + slot % 2];
  }
  return factors;
}

void ReadCues(const Features& features, const Window& window, cv::Size cells, cv::Mat& out) {
  out.create(cells, features.cues.type());
  Resample(features.cues.ptr<float>(),
           ResamplingOf(window, cells, features.size,
                        {features.cues.rows, features.cues.cols, kCueSlots}),
           out.ptr<float>());
  const cv::Point2f across = window.across / cv::norm(window.across);
  const cv::Point2f along = window.along / cv::norm(window.along);
  const float hand = across.cross(along) > 0 ? 1 : -1;
  const float cosine = across.x * across.x - across.y * across.y, sine = 2 * across.x * across.y;
  const auto lanes = [](float scalar, float slope, float edge) {
    return Lanes{scalar, scalar, scalar, scalar, slope, slope, edge, edge};
  };
  RotatePairs(out.ptr<float>(), cells.area(),
              {lanes(1, along.x, cosine), lanes(0, along.y, sine), lanes(0, across.x, -hand * sine),
               lanes(1, across.y, hand * cosine)});
}

}  // namespace symbench::detectors::mirror_match
