#include "detectors/loy/descriptor.h"

#include <algorithm>
#include <cmath>

#include "Eigen/Core"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "detectors/loy/descriptor.cc"
#include "hwy/foreach_target.h"
// The rest must follow foreach_target.h.
#include "hwy/contrib/math/fast_math-inl.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace symbench::detectors::loy::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, 8>;
using IntTag = hn::RebindToSigned<Tag>;
using Floats = hn::Vec<Tag>;
constexpr int kLanes = hn::MaxLanes(Tag());

HWY_INLINE Floats Broadcast(double value) { return hn::Set(Tag(), value); }

// The gradients at up to kLanes neighbours in a row.
struct Gradients {
  int count;
  Floats x;  // From the centre of the patch.
  Floats y;
  Floats weight;  // The magnitude times the patch's Gaussian.
  Floats turns;   // The direction, in [-1/2, 1/2].
};

// A weighted neighbourhood, of which only the part inside the level counts.
struct Patch {
  const cv::Mat1f& level;
  Point centre;
  double deviation;  // Of its Gaussian.

  // The rows within `reach` of the centre.
  cv::Range Rows(double reach) const {
    return {std::max(1, cvCeil(centre.y - reach)),
            std::min(level.rows - 1, cvFloor(centre.y + reach) + 1)};
  }

  // Visits the samples of row y from `left` to `right` of the centre.
  template <typename Visitor>
  HWY_INLINE void Scan(int y, double left, double right, Visitor& visitor) const {
    const float* const row = level[y];
    const float* const above = level[y - 1];
    const float* const below = level[y + 1];
    const int end = std::min(level.cols - 1, cvFloor(centre.x + right) + 1);
    const Floats down = Broadcast(y - centre.y);
    const Floats spread = Broadcast(-0.5 / (deviation * deviation));
    for (int x = std::max(1, cvCeil(centre.x + left)); x < end; x += kLanes) {
      const Floats across = hn::Iota(Tag(), x) - Broadcast(centre.x);
      const Floats dx = hn::LoadU(Tag(), row + x + 1) - hn::LoadU(Tag(), row + x - 1);
      const Floats dy = hn::LoadU(Tag(), below + x) - hn::LoadU(Tag(), above + x);
      const Floats gaussian =
          hn::FastExpMinusOrZero(Tag(), hn::MulAdd(across, across, down * down) * spread);
      visitor.Add({std::min(kLanes, end - x), across, down,
                   hn::Sqrt(hn::MulAdd(dx, dx, dy * dy)) * gaussian,
                   hn::FastAtan2(Tag(), dy, dx) * Broadcast(0.5 / kPi)});
    }
  }
};

class DirectionHistogram {
 public:
  HWY_INLINE void Add(const Gradients& gradients) {
    int32_t bins[kLanes];
    float weights[kLanes];
    hn::StoreU(
        hn::NearestInt(hn::MulAdd(gradients.turns, Broadcast(kBins), Broadcast(kBins / 2.0))),
        IntTag(), bins);
    hn::StoreU(hn::IfThenElseZero(hn::FirstN(Tag(), gradients.count), gradients.weight), Tag(),
               weights);
#pragma GCC unroll 8
    for (int lane = 0; lane < kLanes; ++lane) sums_[lane % kCopies][bins[lane]] += weights[lane];
  }

  // Each peak is refined by a parabola.
  std::vector<double> Peaks() const {
    Bins raw{};
    for (const auto& copy : sums_) {
      for (int bin = 0; bin <= kBins; ++bin) raw[bin % kBins] += copy[bin];
    }
    Bins smooth;
    for (int bin = 0; bin < kBins; ++bin) {
      smooth[bin] = 6 * raw[bin] + 4 * (At(raw, bin - 1) + At(raw, bin + 1)) + At(raw, bin - 2) +
                    At(raw, bin + 2);
    }
    const float minimum = 0.8F * std::ranges::max(smooth);
    std::vector<double> peaks;
    for (int bin = 0; bin < kBins; ++bin) {
      const double rise = smooth[bin] - At(smooth, bin - 1);
      const double fall = smooth[bin] - At(smooth, bin + 1);
      if (smooth[bin] < minimum || rise <= 0 || fall < 0) continue;
      peaks.push_back(2 * kPi * (bin + 0.5 * (rise - fall) / (rise + fall)) / kBins - kPi);
    }
    return peaks;
  }

 private:
  static constexpr int kBins = 36;  // From a half turn back.
  // Neighbours mostly share a bin; with separate copies they need not wait for each other.
  static constexpr int kCopies = 4;
  using Bins = std::array<float, kBins>;

  static float At(const Bins& bins, int bin) { return bins[(bin + kBins) % kBins]; }

  float sums_[kCopies][kBins + 1] = {};
};

// The descriptor's histogram, with trilinear interpolation. A gradient lies in a cube whose eight
// corners are bins. Each cube has its own eight sums, so that adding to them is one vector step.
class CellHistogram {
 public:
  // `along` has the direction of the orientation and the length of one over a cell's side.
  CellHistogram(Point along, double orientation_rad)
      : along_(along), orientation_turns_(orientation_rad / (2 * kPi)) {}

  HWY_INLINE void Add(const Gradients& gradients) {
    const Floats cos = Broadcast(along_.x);
    const Floats sin = Broadcast(along_.y);
    const Floats row = Cubes(hn::MulSub(gradients.y, cos, gradients.x * sin));
    const Floats column = Cubes(hn::MulAdd(gradients.x, cos, gradients.y * sin));
    const Floats direction = (gradients.turns - Broadcast(orientation_turns_)) * Broadcast(8);
    const auto whole_direction = hn::ConvertInRangeTo(IntTag(), hn::Floor(direction));
    const Floats cell = hn::MulAdd(hn::Floor(row), Broadcast(kSide), hn::Floor(column));
    hn::StoreU(hn::Or(hn::ShiftLeft<3>(hn::ConvertInRangeTo(IntTag(), cell)),
                      hn::And(whole_direction, hn::Set(IntTag(), 7))),
               IntTag(), cubes_ + waiting_);
    hn::StoreU(row - hn::Floor(row), Tag(), fractions_[0] + waiting_);
    hn::StoreU(column - hn::Floor(column), Tag(), fractions_[1] + waiting_);
    hn::StoreU(direction - hn::Floor(direction), Tag(), fractions_[2] + waiting_);
    hn::StoreU(gradients.weight, Tag(), weights_ + waiting_);
    waiting_ += gradients.count;
    if (waiting_ > kBatch - kLanes) Flush();
  }

  std::array<float, kDescriptorSize> Bins() {
    Flush();
    std::array<float, kDescriptorSize> bins{};
    for (int bin = 0; bin < kDescriptorSize; ++bin) {
#pragma GCC unroll 8
      for (int corner = 0; corner < 8; ++corner) {
        const int row = bin / 32 + 1 - corner / 4;
        const int column = bin / 8 % 4 + 1 - corner / 2 % 2;
        bins[bin] += sums_[(row * kSide + column) * 8 + ((bin - corner % 2) & 7)][corner];
      }
    }
    return bins;
  }

 private:
  static constexpr int kSide = 5;  // The cubes between and around 4 bins.
  static constexpr int kBatch = 512;

  // From cells off the centre to cubes from the edge.
  static HWY_INLINE Floats Cubes(Floats cells) {
    return hn::Clamp(cells + Broadcast(kSide / 2.0), Broadcast(0), Broadcast(kSide - 1e-5));
  }

  HWY_INLINE void Spread(int i) {
    // Along each dimension a corner gets the fraction if it is the upper one, else the rest.
    alignas(32) static constexpr float kUpper[3][8] = {
        {0, 0, 0, 0, 1, 1, 1, 1}, {0, 0, 1, 1, 0, 0, 1, 1}, {0, 1, 0, 1, 0, 1, 0, 1}};
    float* const sums = sums_[cubes_[i]];
    for (int corner = 0; corner < 8; corner += kLanes) {
      Floats share = hn::Set(Tag(), weights_[i]);
#pragma GCC unroll 3
      for (int k = 0; k < 3; ++k) {
        const Floats lower = Broadcast(1) - hn::Load(Tag(), kUpper[k] + corner);
        share = share * hn::AbsDiff(lower, hn::Set(Tag(), fractions_[k][i]));
      }
      hn::Store(hn::Load(Tag(), sums + corner) + share, Tag(), sums + corner);
    }
  }

  // Takes the two halves in turn, because neighbours often share a cube and would have to wait.
  HWY_NOINLINE void Flush() {
    const int half = waiting_ / 2;
    for (int i = 0; i < half; ++i) {
      Spread(i);
      Spread(half + i);
    }
    if (waiting_ % 2 == 1) Spread(waiting_ - 1);
    waiting_ = 0;
  }

  alignas(32) float sums_[kSide * kSide * 8][8] = {};
  Point along_;
  double orientation_turns_;
  int waiting_ = 0;
  int32_t cubes_[kBatch];
  float fractions_[3][kBatch];
  float weights_[kBatch];
};

// Narrows [left, right] to the x with |slope x + offset| <= limit.
HWY_INLINE void Narrow(double slope, double offset, double limit, double& left, double& right) {
  const double inverse = 1 / std::copysign(std::max(std::abs(slope), 1e-6), slope);
  left = std::max(left, -offset * inverse - limit * std::abs(inverse));
  right = std::min(right, -offset * inverse + limit * std::abs(inverse));
}

}  // namespace

std::vector<double> DirectionPeaks(const cv::Mat1f& level, Point centre, double sigma) {
  const Patch patch{level, centre, 1.5 * sigma};
  const double radius = 3 * patch.deviation;
  DirectionHistogram histogram;
  const cv::Range rows = patch.Rows(radius);
  for (int y = rows.start; y < rows.end; ++y) {
    const double half = std::sqrt(std::max(0.0, radius * radius - std::pow(y - centre.y, 2)));
    patch.Scan(y, -half, half, histogram);
  }
  return histogram.Peaks();
}

std::array<float, kDescriptorSize> CellBins(const cv::Mat1f& level, Point centre, double sigma,
                                            double orientation_rad) {
  const double cell = 3 * sigma;
  const Patch patch{level, centre, 2 * cell};
  const Point along = Direction(orientation_rad);
  // Interpolation reaches half a cell beyond the 4 x 4.
  const double half_side = 2.5 * cell;
  const double reach = half_side * (std::abs(along.x) + std::abs(along.y));
  CellHistogram histogram(along / cell, orientation_rad);
  const cv::Range rows = patch.Rows(reach);
  for (int y = rows.start; y < rows.end; ++y) {
    double left = -reach;
    double right = reach;
    Narrow(along.x, (y - centre.y) * along.y, half_side, left, right);
    Narrow(-along.y, (y - centre.y) * along.x, half_side, left, right);
    patch.Scan(y, left, right, histogram);
  }
  return histogram.Bins();
}

}  // namespace symbench::detectors::loy::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace symbench::detectors::loy {

HWY_EXPORT(DirectionPeaks);
HWY_EXPORT(CellBins);

std::vector<double> Orientations(const cv::Mat1f& level, Point centre, double sigma) {
  return HWY_DYNAMIC_DISPATCH(DirectionPeaks)(level, centre, sigma);
}

Descriptor Describe(const cv::Mat1f& level, Point centre, double sigma, double orientation_rad) {
  using Bins = Eigen::Matrix<float, kDescriptorSize, 1>;
  const Bins raw(HWY_DYNAMIC_DISPATCH(CellBins)(level, centre, sigma, orientation_rad).data());
  const Bins scaled = 512 * raw.normalized().cwiseMin(0.2F).normalized();
  Descriptor descriptor;
  std::transform(scaled.data(), scaled.data() + kDescriptorSize, descriptor.begin(),
                 [](float bin) { return cv::saturate_cast<uint8_t>(bin); });
  return descriptor;
}

Descriptor Mirrored(const Descriptor& descriptor) {
  Descriptor mirrored;
  for (int i = 0; i < kDescriptorSize; ++i) {
    const int row = i / 32;
    const int column = i / 8 % 4;
    mirrored[i] = descriptor[32 * (3 - row) + 8 * column + (8 - i % 8) % 8];
  }
  return mirrored;
}

}  // namespace symbench::detectors::loy
#endif
