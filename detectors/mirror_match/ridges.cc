#include "detectors/mirror_match/ridges.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <optional>

#include "opencv2/imgproc.hpp"

namespace symbench::detectors::mirror_match {
namespace {

constexpr float kMinPeakLogit = -3;
constexpr double kShortestPx = 16;
constexpr double kSameAxisPx = 9;
// Holds the slope of a short ridge near the window's own, in squared rows.
constexpr double kSlopeStiffness = 4;

double Probability(double logit) { return 1 / (1 + std::exp(-logit)); }

struct Trail {
  std::deque<cv::Point> cells{};  // One a row, from the top.
  double top = 0;                 // In rows, where the ridge ends.
  double bottom = 0;
};

// Follows the ridge from its end in `direction`, -1 or 1, and gives the row at which it ends.
double Extend(const cv::Mat1f& logits, const cv::Mat1b& taken, double minimum, int direction,
              Trail& trail) {
  for (cv::Point at = direction < 0 ? trail.cells.front() : trail.cells.back();;) {
    const int row = at.y + direction;
    if (row < 0 || row >= logits.rows) return at.y + 0.5 * direction;
    const float* const values = logits[row];
    const float* best =
        std::max_element(values + std::max(at.x - 1, 0), values + std::min(at.x + 2, logits.cols));
    const cv::Point next(static_cast<int>(best - values), row);
    const double here = Probability(logits(at)), there = Probability(*best);
    if (there < minimum) return at.y + direction * (here - minimum) / (here - there);
    if (taken(next) != 0) return at.y + 0.5 * direction;
    direction < 0 ? trail.cells.push_front(next) : trail.cells.push_back(next);
    at = next;
  }
}

// The column of the crest beside a cell, by a parabola.
double Crest(const cv::Mat1f& logits, cv::Point cell) {
  if (cell.x == 0 || cell.x == logits.cols - 1) return cell.x;
  const float* at = &logits(cell);
  const double bend = at[-1] - 2 * at[0] + at[1];
  return bend < 0 ? cell.x + std::clamp((at[-1] - at[1]) / (2 * bend), -1.0, 1.0) : cell.x;
}

std::optional<Ridge> Fit(const Logits& logits, const Trail& trail, cv::Size image) {
  double total = 0, width = 0, spread = 0, lean = 0;
  Point mean;
  for (const cv::Point cell : trail.cells) {
    const double weight = Probability(logits.axis(cell));
    total += weight;
    width += weight * logits.width(cell);
    mean += weight * Point(Crest(logits.axis, cell), cell.y);
  }
  mean /= total;
  const double height = total / trail.cells.size();
  for (const cv::Point cell : trail.cells) {
    const double weight = Probability(logits.axis(cell)) / height;
    spread += weight * (cell.y - mean.y) * (cell.y - mean.y);
    lean += weight * (cell.y - mean.y) * (Crest(logits.axis, cell) - mean.x);
  }
  const cv::Matx23d placement = logits.window.Placement(logits.axis.size());
  const auto end = [&](double row) {
    return Apply(placement, mean.x + lean / (spread + kSlopeStiffness) * (row - mean.y), row);
  };
  const std::optional<Segment> segment = Clip({end(trail.top), end(trail.bottom)}, Frame(image));
  if (!segment || Length(*segment) < kShortestPx) return std::nullopt;
  const double width_px = kUnitWidth * std::exp(width / total) * cv::norm(logits.window.across);
  return Ridge{
      *segment,
      std::clamp<double>(width_px, kShortestPx, cv::norm(Point(image.width, image.height))),
      height};
}

}  // namespace

std::vector<Ridge> TraceRidges(const Logits& output, cv::Size image, double cut) {
  const cv::Mat1f& logits = output.axis;
  cv::Mat1f highest;
  cv::dilate(logits, highest, cv::Mat());
  std::vector<cv::Point> peaks;
  cv::findNonZero((logits == highest) & (logits > kMinPeakLogit), peaks);
  std::ranges::stable_sort(peaks, std::greater(), [&](cv::Point peak) { return logits(peak); });

  std::vector<Ridge> ridges;
  cv::Mat1b taken = cv::Mat1b::zeros(logits.size());
  for (const cv::Point peak : peaks) {
    if (taken(peak) != 0) continue;
    const double minimum = cut * Probability(logits(peak));
    Trail trail = {.cells = {peak}};
    trail.top = Extend(logits, taken, minimum, -1, trail);
    trail.bottom = Extend(logits, taken, minimum, 1, trail);
    for (const cv::Point cell : trail.cells) {
      std::fill(taken[cell.y] + std::max(cell.x - 2, 0),
                taken[cell.y] + std::min(cell.x + 3, taken.cols), 1);
    }
    if (const std::optional<Ridge> ridge = Fit(output, trail, image)) ridges.push_back(*ridge);
  }
  return ridges;
}

std::vector<Ridge> Distinct(std::vector<Ridge> ridges, double angle_rad) {
  std::ranges::stable_sort(ridges, std::greater(), [](const Ridge& ridge) {
    return ridge.height * std::sqrt(Length(ridge.segment));
  });
  std::vector<Ridge> kept;
  for (const Ridge& ridge : ridges) {
    const auto repeats = [&](const Ridge& other) {
      const double gap_px = std::min(Distance(Midpoint(ridge.segment), other.segment),
                                     Distance(Midpoint(other.segment), ridge.segment));
      return gap_px < kSameAxisPx && AngleBetween(ridge.segment, other.segment) < angle_rad;
    };
    if (std::ranges::none_of(kept, repeats)) kept.push_back(ridge);
  }
  return kept;
}

}  // namespace symbench::detectors::mirror_match
