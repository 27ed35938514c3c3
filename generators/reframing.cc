#include "generators/reframing.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <utility>

#include "core/random.h"
#include "core/status_macros.h"
#include "opencv2/imgproc.hpp"

namespace symbench {
namespace {

Point Middle(cv::Size size) { return Point(size.width - 1, size.height - 1) / 2; }

std::optional<Segment> ClipToDisc(const Segment& segment, Point centre, double radius_px) {
  const double length_px = Length(segment);
  const Point along = (segment.b - segment.a) / length_px;
  const double nearest = (centre - segment.a).dot(along);
  const double gap = (centre - segment.a).cross(along);
  if (!(std::abs(gap) < radius_px)) return std::nullopt;
  const double half_chord = std::sqrt(radius_px * radius_px - gap * gap);
  const double first = std::max(0.0, nearest - half_chord);
  const double last = std::min(length_px, nearest + half_chord);
  if (first >= last) return std::nullopt;
  return Segment{segment.a + first * along, segment.a + last * along};
}

class Turned : public Dataset {
 public:
  Turned(DatasetInfo info, DatasetPtr source, uint64_t seed)
      : Dataset(std::move(info)), source_(std::move(source)), seed_(seed) {}

  absl::StatusOr<Sample> Load(int index) const override {
    ASSIGN_OR_RETURN(const Sample sample, source_->Load(index));
    Random random(seed_, "turn of " + info().items[index].name);
    const double angle_rad = Radians(random.Uniform(20, 70));
    return Reframe(sample,
                   TurnedDisc(sample.picture.size(), random.Chance(0.5) ? angle_rad : -angle_rad));
  }

 private:
  DatasetPtr source_;
  uint64_t seed_;
};

}  // namespace

absl::StatusOr<Sample> Reframe(const Sample& sample, const Reframing& reframing) {
  const cv::Size size = reframing.size;
  const Point turn = Direction(reframing.angle_rad);
  const double side = reframing.mirrored ? -1 : 1;
  const cv::Matx22d linear(side * turn.x, -side * turn.y, turn.y, turn.x);
  const Point shift = Middle(size) - linear * reframing.centre;

  ASSIGN_OR_RETURN(const cv::Mat pixels, sample.picture.Pixels());
  cv::Mat shown;
  cv::warpAffine(pixels, shown,
                 cv::Matx23d(linear(0, 0), linear(0, 1), shift.x, turn.y, turn.x, shift.y), size,
                 cv::INTER_LINEAR, cv::BORDER_CONSTANT, reframing.fill);
  const bool disc = reframing.outline == Outline::kDisc;
  const double radius_px = std::min(size.width, size.height) / 2.0;
  if (disc) {
    cv::Mat1b outside(size);
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) {
        outside(y, x) = cv::norm(Point(x, y) - Middle(size)) > radius_px;
      }
    }
    shown.setTo(reframing.fill, outside);
  }

  Truth truth{.size = size};
  for (TrueAxis axis : sample.truth.axes) {
    const Segment whole = {linear * axis.segment.a + shift, linear * axis.segment.b + shift};
    const std::optional<Segment> left =
        disc ? ClipToDisc(whole, Middle(size), radius_px) : Clip(whole, Frame(size));
    if (!left || Length(*left) < Length(whole) / 4) continue;
    axis.segment = *left;
    truth.axes.push_back(axis);
  }
  return Sample{Picture(shown), std::move(truth)};
}

Reframing TurnedDisc(cv::Size size, double angle_rad) {
  const int side = std::min(size.width, size.height);
  return {.centre = Middle(size),
          .size = {side, side},
          .angle_rad = angle_rad,
          .outline = Outline::kDisc};
}

DatasetPtr TurnedDiscs(const DatasetPtr& dataset, uint64_t seed) {
  DatasetInfo info = dataset->info();
  info.name += "_turned";
  info.labels_centres = false;
  for (Item& item : info.items) item.file_name.clear();
  return std::make_shared<Turned>(std::move(info), dataset, seed);
}

}  // namespace symbench
