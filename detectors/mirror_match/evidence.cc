#include "detectors/mirror_match/evidence.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "Eigen/Core"

namespace symbench::detectors::mirror_match {
namespace {

template <int kCount>
using Values = Eigen::Map<Eigen::Array<float, kCount, 1>>;

constexpr int kAgreementChannels = kBands * kLanes;

// People prefer central, vertical and horizontal axes, and the network may learn by how much.
void DescribePlaces(cv::Size image, const Window& window, float* out) {
  const cv::Matx23d placement = window.Placement(window.cells());
  const cv::Rect2d bounds(-0.5, -0.5, image.width, image.height);
  const Point middle = Point(image.width - 1, image.height - 1) / 2;
  const Point across = window.across / cv::norm(window.across) / (kWorkingSidePx / 2.0);
  const Point along = window.along / cv::norm(window.along) / (kWorkingSidePx / 2.0);
  const float vertical = AxisDirectionOf(window.along) == AxisDirection::kVertical ? 1 : 0;
  const float horizontal = AxisDirectionOf(window.along) == AxisDirection::kHorizontal ? 1 : 0;
  const auto coarseness = static_cast<float>(3 * std::log(cv::norm(window.across)));
  for (int row = 0; row < window.cells().height; ++row) {
    for (int column = 0; column < window.cells().width; ++column, out += kEvidenceChannels) {
      const Point point = Apply(placement, column, row);
      const auto aside = static_cast<float>(std::abs((point - middle).dot(across)));
      const auto below = static_cast<float>((point - middle).dot(along));
      const float central = std::max(0.F, 1 - 8 * aside);
      Values<kPlaceChannels> place(out);
      place << 1, aside, below, std::abs(below), central, vertical, horizontal, coarseness;
      if (!bounds.contains(point)) place.setZero();
    }
  }
}

}  // namespace

void GatherEvidence(const Features& features, const Window& window, Matching matching, float* out) {
  const cv::Size cells = window.cells();
  DescribePlaces(features.size, window, out + kAgreementChannels + kCueChannels);
  const bool matched = matching == Matching::kCues || matching == Matching::kBoth;
  // A row of cells is the mean of two rows of cues, and is finished while they are in the cache.
  std::vector<float> agreement(2 * cells.width * kAgreementChannels);
  cv::Mat cues;
  for (int row = 0; row < cells.height; ++row) {
    Window strip = window;
    strip.centre += (row - (cells.height - 1) / 2.0) * kCellAlong * window.along;
    strip.units.height = kCellAlong;
    ReadCues(features, strip, {cells.width, 2}, cues);
    if (matched)
      Correlate(cues.ptr<float>(), {2, cells.width, kCueSlots}, kCueMirroring, agreement.data());
    for (int column = 0; column < cells.width; ++column, out += kEvidenceChannels) {
      using Agreement = Values<kAgreementChannels>;
      using Cues = Values<kCueChannels>;
      Agreement{out} = Agreement(&agreement[column * kAgreementChannels]) +
                       Agreement(&agreement[(cells.width + column) * kAgreementChannels]);
      Cues(out + kAgreementChannels) =
          0.5F * (Cues(cues.ptr<float>(0, column)) + Cues(cues.ptr<float>(1, column)));
    }
  }
}

}  // namespace symbench::detectors::mirror_match
