#include "core/map_segments.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <queue>
#include <tuple>
#include <utility>

#include "opencv2/imgproc.hpp"

namespace symbench {
namespace {

constexpr int kSideCells = 128;
constexpr int kAngles = 60;
constexpr double kMinLengthCells = 3;

// The stretch of a line with the greatest sum of gains.
struct Stretch {
  float gain = 0;
  Segment segment{};
};

Stretch BestStretch(const cv::Mat1f& gains, const Segment& line) {
  const int steps = std::max(1, static_cast<int>(Length(line)));
  const Point step = (line.b - line.a) / steps;
  float best = 0;
  float sum = 0;
  int best_begin = 0;
  int best_end = 0;
  Point at = line.a + Point(0.5, 0.5);
  for (int i = 0, begin = 0; i <= steps; ++i, at += step) {
    sum += gains(static_cast<int>(at.y), static_cast<int>(at.x));
    if (sum <= 0) {
      sum = 0;
      begin = i + 1;
    } else if (sum > best) {
      std::tie(best, best_begin, best_end) = std::tuple(sum, begin, i);
    }
  }
  return {best * static_cast<float>(cv::norm(step)),
          {line.a + best_begin * step, line.a + best_end * step}};
}

std::optional<Segment> LineThrough(Point point, Point direction, cv::Size size) {
  const double far = size.width + size.height;
  return Clip({point - far * direction, point + far * direction}, Frame(size));
}

// Bilinear, and 0 outside.
double ValueAt(const cv::Mat1f& map, Point point) {
  const int left = cvFloor(point.x);
  const int top = cvFloor(point.y);
  const auto cell = [&](int y, int x) -> double {
    return x >= 0 && y >= 0 && x < map.cols && y < map.rows ? map(y, x) : 0;
  };
  const double u = point.x - left;
  const double v = point.y - top;
  return (1 - v) * ((1 - u) * cell(top, left) + u * cell(top, left + 1)) +
         v * ((1 - u) * cell(top + 1, left) + u * cell(top + 1, left + 1));
}

double MeanAlong(const cv::Mat1f& map, const Segment& segment) {
  const int samples = 1 + static_cast<int>(Length(segment));
  double sum = 0;
  for (int i = 0; i < samples; ++i) {
    sum += ValueAt(map, segment.a + (i + 0.5) / samples * (segment.b - segment.a));
  }
  return sum / samples;
}

Point Normal(const Segment& segment) { return Direction(Orientation(segment) + kPi / 2); }

// How far to one side the mean along the segment falls to `share` of its height, or to a valley
// before a neighbouring ridge.
double Flank(const cv::Mat1f& map, const Segment& segment, Point side, double share) {
  constexpr double kStepCells = 0.5;
  double previous = MeanAlong(map, segment);
  double peak = previous;
  double minimum = previous;
  double valley = 0;
  for (int step = 1; step < 2 * kSideCells; ++step) {
    const double offset = step * kStepCells;
    const double value = MeanAlong(map, {segment.a + offset * side, segment.b + offset * side});
    const double level = share * peak;
    if (value < level) return offset - kStepCells * (level - value) / (previous - value);
    if (minimum < 0.85 * peak && value > minimum + 0.05 * peak) return valley;
    if (value > peak) minimum = peak = value;
    if (value <= minimum) std::tie(minimum, valley) = std::pair(value, offset);
    previous = value;
  }
  return 0;
}

// The offset to the middle of the ridge at half its height, and the half-width there.
std::pair<Point, double> RidgeMiddle(const cv::Mat1f& map, const Segment& segment, Point normal) {
  const double ahead = Flank(map, segment, normal, 0.5);
  const double behind = Flank(map, segment, -normal, 0.5);
  return {(ahead - behind) / 2 * normal, (ahead + behind) / 2};
}

class RidgeSearch {
 public:
  explicit RidgeSearch(cv::Mat1f map) : map_(std::move(map)), wiped_(map_.size(), uint8_t{0}) {
    // Blurring raises the middle of a flat band above its edges.
    cv::Mat1f fine;
    cv::GaussianBlur(map_, fine, {}, 1);
    cv::GaussianBlur(map_, smooth_, {}, 2.5);
    smooth_ = 0.75 * fine + 0.25 * smooth_;
    for (int a = 0; a < kAngles; ++a) {
      const Point along = Direction(a * kPi / kAngles);
      const Point middle = cv::Point(map_.cols / 2, map_.rows / 2);
      for (int offset = -kSideCells; offset <= kSideCells; ++offset) {
        const auto line =
            LineThrough(middle + offset * Point(-along.y, along.x), along, map_.size());
        if (line) lines_.push_back(*line);
      }
    }
  }

  // Adds the ridges above this share of the peak to `axes`, until it has `max_count`.
  void Find(double share, int max_count, std::vector<Axis>& axes) {
    double peak = 0;
    cv::minMaxLoc(smooth_, nullptr, &peak);
    gains_ = smooth_ - share * peak;
    gains_.setTo(0, wiped_ & (gains_ > 0));
    const double min_gain = 0.25 * share * peak * kMinLengthCells;

    // Wiping only lowers gains, so a line is searched again only when it reaches the top.
    std::priority_queue<std::pair<float, int>> queue;
    for (int i = 0; i < std::ssize(lines_); ++i) {
      if (const float gain = BestStretch(gains_, lines_[i]).gain; gain > min_gain)
        queue.emplace(gain, i);
    }
    for (int tries = 0; !queue.empty() && std::ssize(axes) < max_count && tries < 4 * max_count;) {
      const auto [promised, line] = queue.top();
      queue.pop();
      const Stretch stretch = BestStretch(gains_, lines_[line]);
      if (stretch.gain <= min_gain) continue;
      queue.emplace(stretch.gain, line);
      if (stretch.gain < promised) continue;
      ++tries;
      if (const std::optional<Axis> axis = Take(stretch.segment)) axes.push_back(*axis);
    }
  }

 private:
  // Centres a rough segment on its ridge and wipes the ridge. Nothing comes of a stretch that
  // mostly runs over ridges already taken, or that is a spot.
  std::optional<Axis> Take(const Segment& rough) {
    Segment segment = rough;
    for (int round = 0; round < 2 && Length(segment) >= kMinLengthCells; ++round) {
      segment = Centred(segment);
    }
    const Point normal = Normal(segment);
    const bool fresh = ShareWiped(segment) < 0.5;
    const double half_width = RidgeMiddle(map_, segment, normal).second;
    Wipe(segment, Flank(smooth_, segment, normal, 0.35), Flank(smooth_, segment, -normal, 0.35));
    Wipe(rough, 1, 1);
    if (!fresh || Length(segment) < kMinLengthCells) return std::nullopt;

    // A band drawn along a segment overshoots each end by its half-width, unless the border cut it.
    const Point inward =
        (segment.b - segment.a) * std::clamp((half_width - 0.5) / Length(segment), 0.0, 0.2);
    const cv::Rect2d interior(1, 1, map_.cols - 3, map_.rows - 3);
    if (interior.contains(segment.a)) segment.a += inward;
    if (interior.contains(segment.b)) segment.b -= inward;
    const double diagonal = std::hypot(map_.cols, map_.rows);
    return Axis{segment, MeanAlong(map_, segment) * std::sqrt(Length(segment) / diagonal)};
  }

  // The best stretch of the line through the ridge's middle in each half of the segment.
  Segment Centred(const Segment& segment) const {
    const Point normal = Normal(segment);
    const auto middle = [&](Point end) {
      const Segment half{Midpoint(segment), end};
      return Midpoint(half) + RidgeMiddle(map_, half, normal).first;
    };
    const Segment through{middle(segment.a), middle(segment.b)};
    const Point along = (through.b - through.a) / Length(through);
    const Point reach = (Length(segment) / 2 + 0.1 * kSideCells) * along;
    const auto line =
        Clip({Midpoint(through) - reach, Midpoint(through) + reach}, Frame(map_.size()));
    const Stretch stretch = line ? BestStretch(gains_, *line) : Stretch{};
    return stretch.gain > 0 ? stretch.segment : segment;
  }

  double ShareWiped(const Segment& segment) const {
    cv::LineIterator cell(wiped_, segment.a, segment.b);
    int wiped = 0;
    for (int i = 0; i < cell.count; ++i, ++cell) wiped += **cell != 0;
    return static_cast<double>(wiped) / std::max(1, cell.count);
  }

  void Wipe(const Segment& segment, double ahead, double behind) {
    const Point normal = Normal(segment);
    const Point shift = (ahead - behind) / 2 * normal;
    const int width = std::max(3, cvCeil(ahead + behind) + 1);
    cv::line(wiped_, segment.a + shift, segment.b + shift, 255, width);
    gains_.setTo(0, wiped_ & (gains_ > 0));
  }

  cv::Mat1f map_;
  cv::Mat1f smooth_;
  cv::Mat1f gains_;
  cv::Mat1b wiped_;
  std::vector<Segment> lines_;
};

}  // namespace

std::vector<Axis> MapToSegments(const cv::Mat1f& map, int max_count) {
  if (map.empty()) return {};
  const cv::Mat1f reduced = Reduce(map, kSideCells);
  double minimum = 0;
  double greatest = 0;
  cv::minMaxLoc(reduced, &minimum, &greatest);
  if (greatest - minimum <= 1e-5 * greatest) return {};

  RidgeSearch search(reduced - minimum);
  Prediction found;
  for (const double share : {0.5, 0.25}) {
    if (std::ssize(found.axes) < max_count) search.Find(share, max_count, found.axes);
  }
  SortByScore(found);
  return Rescale(std::move(found), reduced.size(), map.size()).axes;
}

std::vector<Axis> SegmentsOf(const Prediction& prediction) {
  return prediction.axes.empty() && !prediction.axes_complete ? MapToSegments(prediction.map)
                                                              : prediction.axes;
}

}  // namespace symbench
