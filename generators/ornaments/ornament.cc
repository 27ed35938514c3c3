#include "generators/ornaments/ornament.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "opencv2/imgproc.hpp"

namespace symbench::generators {
namespace {

// On no mirror and at no centre of any group.
Point GeneralPosition() { return {0.1231, 0.0517}; }

// Between the image's pixels and the group's plane.
class PanelFrame {
 public:
  explicit PanelFrame(const Ornament& ornament)
      : ornament_(ornament),
        right_(Direction(Radians(ornament.panel.rotation_deg))),
        down_(-right_.y, right_.x),
        half_(ornament.panel.width_px / 2, ornament.panel.height_px / 2) {}

  Point ToImage(Point in_panel) const {
    return ornament_.panel.centre + in_panel.x * right_ + in_panel.y * down_;
  }
  Point ToPanel(Point in_image) const {
    const Point offset = in_image - ornament_.panel.centre;
    return {offset.dot(right_), offset.dot(down_)};
  }
  Point FromGroup(Point in_group) const {
    return ornament_.origin_px + ornament_.period_px * in_group;
  }
  Point ToGroup(Point in_panel) const {
    return (in_panel - ornament_.origin_px) / ornament_.period_px;
  }

  // How far inside the outline a point is; for an ellipse, in units of its shorter half axis.
  double Depth(Point in_panel) const {
    if (ornament_.outline == Ornament::Outline::kRectangle) {
      return std::min(half_.x - std::abs(in_panel.x), half_.y - std::abs(in_panel.y));
    }
    return (1 - EllipticRadius(in_panel)) * std::min(half_.x, half_.y);
  }

  std::optional<Segment> Chord(const Segment& line) const {
    if (ornament_.outline == Ornament::Outline::kRectangle) return Clip(line, {-half_, half_});
    return Segment{line.a / EllipticRadius(line.a), line.b / EllipticRadius(line.b)};
  }

  // No point of the panel is further from the group's origin, in periods.
  double Reach() const {
    return (cv::norm(half_) + cv::norm(ornament_.origin_px)) / ornament_.period_px;
  }

 private:
  double EllipticRadius(Point p) const { return cv::norm(Point(p.x / half_.x, p.y / half_.y)); }

  const Ornament& ornament_;
  Point right_;
  Point down_;
  Point half_;
};

// Carries each point to the member of its orbit that is nearest GeneralPosition(), so that points
// which the group relates get one colour.
class Folding {
 public:
  Folding(const SymmetryGroup& group, double reach) {
    for (const Isometry& member : Members(group, reach + 1)) {
      images_.push_back(member(GeneralPosition()));
      inverses_.push_back(member.Inverse());
    }
  }

  Point operator()(Point point) const {
    size_t nearest = 0;
    double minimum = std::numeric_limits<double>::max();
    for (size_t i = 0; i < images_.size(); ++i) {
      const Point gap = images_[i] - point;
      if (gap.dot(gap) < minimum) {
        minimum = gap.dot(gap);
        nearest = i;
      }
    }
    return inverses_[nearest](point);
  }

 private:
  std::vector<Point> images_;
  std::vector<Isometry> inverses_;
};

// Rotates the folded places by a random angle and moves them into the material, shrinking them if
// they would not fit: a material continued by reflection would add mirrors of its own.
void PlaceInMaterial(cv::Mat2f& places, const cv::Mat1b& used, cv::Size material, Random& random) {
  const Point d = Direction(random.Uniform(0, 2 * kPi));
  cv::transform(places, places, cv::Matx22f(d.x, -d.y, d.y, d.x));
  std::vector<cv::Mat1f> coordinates;
  cv::split(places, coordinates);
  Point low;
  Point high;
  cv::minMaxLoc(coordinates[0], &low.x, &high.x, nullptr, nullptr, used);
  cv::minMaxLoc(coordinates[1], &low.y, &high.y, nullptr, nullptr, used);
  const Point room = Frame(material).br();
  const Point extent = high - low + Point(1, 1);
  const double scale = std::min({1.0, room.x / extent.x, room.y / extent.y});
  const Point corner{random.Uniform(0, room.x - scale * extent.x),
                     random.Uniform(0, room.y - scale * extent.y)};
  const Point shift = corner - scale * low;
  cv::transform(places, places, cv::Matx23f(scale, 0, shift.x, 0, scale, shift.y));
}

void AddTruth(const Ornament& ornament, double min_support_px, Truth& truth) {
  const PanelFrame frame(ornament);
  // A member with a fixed point within r of the origin moves the origin by at most 2r.
  const std::vector<Isometry> members = Members(ornament.group, 2 * frame.Reach());
  for (const Segment& mirror : Mirrors(members, frame.Reach())) {
    const auto chord = frame.Chord({frame.FromGroup(mirror.a), frame.FromGroup(mirror.b)});
    if (!chord || frame.Depth(Midpoint(*chord)) < min_support_px) continue;
    truth.axes.push_back({{frame.ToImage(chord->a), frame.ToImage(chord->b)}});
  }
  for (const Centre& centre : RotationCentres(members)) {
    const Point in_panel = frame.FromGroup(centre.position);
    if (frame.Depth(in_panel) < min_support_px) continue;
    truth.centres.push_back({frame.ToImage(in_panel), frame.Depth(in_panel), centre.order});
  }
}

}  // namespace

void Paint(const Ornament& ornament, const cv::Mat3b& material, double min_support_px,
           Random& random, cv::Mat3b& canvas, Truth& truth) {
  const PanelFrame frame(ornament);
  const Folding fold(ornament.group, frame.Reach());
  cv::Mat2f places(canvas.size(), {0, 0});
  cv::Mat1f cover(canvas.size(), 0);
  for (int y = 0; y < canvas.rows; ++y) {
    for (int x = 0; x < canvas.cols; ++x) {
      const Point in_panel = frame.ToPanel(Point(x, y));
      cover(y, x) = std::clamp(frame.Depth(in_panel) + 0.5, 0.0, 1.0);
      if (cover(y, x) > 0)
        places(y, x) = cv::Point2f(ornament.period_px * fold(frame.ToGroup(in_panel)));
    }
  }
  PlaceInMaterial(places, cover > 0, material.size(), random);
  cv::Mat3b painted;
  cv::remap(material, painted, places, cv::noArray(), cv::INTER_LINEAR, cv::BORDER_REPLICATE);
  cv::blendLinear(painted, canvas, cover, cv::Mat1f(1 - cover), canvas);
  AddTruth(ornament, min_support_px, truth);
}

}  // namespace symbench::generators
