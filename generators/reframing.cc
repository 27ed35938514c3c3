#include "generators/reframing.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <utility>

#include "core/random.h"
#include "core/status_macros.h"
#include "opencv2/imgproc.hpp"

namespace symbench::generators {
namespace {

Point ImageMiddle(cv::Size size) { return Point(size.width - 1, size.height - 1) / 2; }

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

// Without a seed, they are not rotated.
class Discs : public datasets::Dataset {
 public:
  Discs(datasets::DatasetInfo info, datasets::DatasetPtr source, std::optional<uint64_t> seed)
      : datasets::Dataset(std::move(info)), source_(std::move(source)), seed_(seed) {}

  absl::StatusOr<datasets::Sample> Load(int index) const override {
    ASSIGN_OR_RETURN(const datasets::Sample sample, source_->Load(index));
    if (!seed_) return Reframe(sample, RotatedDisc(sample.image.size(), 0));
    Random random(*seed_, "turn of " + info().items[index].name);
    const double angle_rad = Radians(random.Uniform(20, 70));
    return Reframe(sample,
                   RotatedDisc(sample.image.size(), random.Chance(0.5) ? angle_rad : -angle_rad));
  }

 private:
  datasets::DatasetPtr source_;
  std::optional<uint64_t> seed_;
};

datasets::DatasetPtr DiscsOf(const datasets::DatasetPtr& dataset, std::string_view suffix,
                             std::optional<uint64_t> seed) {
  datasets::DatasetInfo info = dataset->info();
  info.name += suffix;
  info.labels_centres = false;
  for (datasets::Item& item : info.items) item.path.clear();
  return std::make_shared<Discs>(std::move(info), dataset, seed);
}

}  // namespace

absl::StatusOr<datasets::Sample> Reframe(const datasets::Sample& sample,
                                         const Reframing& reframing) {
  const cv::Size size = reframing.size;
  const Point rotation = Direction(reframing.angle_rad);
  const double side = reframing.mirrored ? -1 : 1;
  const cv::Matx22d linear(side * rotation.x, -side * rotation.y, rotation.y, rotation.x);
  const Point shift = ImageMiddle(size) - linear * reframing.centre;

  ASSIGN_OR_RETURN(const cv::Mat pixels, sample.image.Pixels());
  cv::Mat shown;
  cv::warpAffine(pixels, shown,
                 cv::Matx23d(linear(0, 0), linear(0, 1), shift.x, rotation.y, rotation.x, shift.y),
                 size, cv::INTER_LINEAR, cv::BORDER_CONSTANT, reframing.fill);
  const bool disc = reframing.outline == Outline::kDisc;
  const double radius_px = std::min(size.width, size.height) / 2.0;
  if (disc) {
    cv::Mat1b outside(size);
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) {
        outside(y, x) = cv::norm(Point(x, y) - ImageMiddle(size)) > radius_px;
      }
    }
    shown.setTo(reframing.fill, outside);
  }

  Truth truth{.size = size};
  for (TrueAxis axis : sample.truth.axes) {
    const Segment whole = {linear * axis.segment.a + shift, linear * axis.segment.b + shift};
    const std::optional<Segment> left =
        disc ? ClipToDisc(whole, ImageMiddle(size), radius_px) : Clip(whole, Frame(size));
    if (!left || Length(*left) < Length(whole) / 4) continue;
    axis.segment = *left;
    truth.axes.push_back(axis);
  }
  return datasets::Sample{io::Image(shown), std::move(truth)};
}

Reframing RotatedDisc(cv::Size size, double angle_rad) {
  const int side = std::min(size.width, size.height);
  return {.centre = ImageMiddle(size),
          .size = {side, side},
          .angle_rad = angle_rad,
          .outline = Outline::kDisc};
}

datasets::DatasetPtr RotatedDiscs(const datasets::DatasetPtr& dataset, uint64_t seed) {
  return DiscsOf(dataset, "_turned", seed);
}

datasets::DatasetPtr UnrotatedDiscs(const datasets::DatasetPtr& dataset) {
  return DiscsOf(dataset, "_discs", std::nullopt);
}

}  // namespace symbench::generators
