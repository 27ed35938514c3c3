#include "detectors/gestalt/algebra.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <initializer_list>
#include <numeric>

#include "absl/container/inlined_vector.h"

namespace symbench::detectors::gestalt {
namespace {

using Parts = std::span<const Gestalt>;

// Factors are held as logarithms, which turns geometric means into plain ones.
double LogQ(double ratio) { return 2 - ratio - 1 / ratio; }
double LogA(int sharpness, double angle) { return sharpness * std::log((1 + std::cos(angle)) / 2); }
double LogG(double residual) { return -residual * residual / 2; }

// A zero length in a denominator gives NaN or an infinity, and so 0.
double Assess(std::initializer_list<double> log_factors) {
  const double mean =
      std::accumulate(log_factors.begin(), log_factors.end(), 0.0) / log_factors.size();
  return std::isnan(mean) ? 0 : std::exp(std::min(mean, 0.0));
}

// The mean of value(part, index) over the parts.
template <typename Value>
auto MeanOver(Parts parts, const Value& value) {
  auto sum = value(parts[0], 0);
  for (int i = 1; i < std::ssize(parts); ++i) sum += value(parts[i], i);
  return sum / static_cast<double>(parts.size());
}

double Angle(Point direction) { return std::atan2(direction.y, direction.x); }

// What all the operations need to know about their parts.
struct Common {
  Point centre{};
  double scale = 1;
  double likeness = 0;
  double inheritance = 0;  // Of nothing, where the parts' periodicities differ.
};

Common Summarise(Parts parts) {
  const int periodicity = parts[0].periodicity;
  const double scale =
      std::exp(MeanOver(parts, [](const Gestalt& g, int) { return std::log(g.scale_px); }));
  return {.centre = MeanOver(parts, [](const Gestalt& g, int) { return g.position; }),
          .scale = scale,
          .likeness = parts.size() == 2
                          ? LogQ(parts[0].scale_px / parts[1].scale_px)
                          : MeanOver(parts, [&](const Gestalt& g,
                                                int) { return LogQ(g.scale_px / scale); }),
          .inheritance = MeanOver(parts, [&](const Gestalt& g, int) {
            return std::log(g.periodicity == periodicity ? g.assessment : 0);
          })};
}

struct Alignment {
  double mean_rad = 0;
  double agreement = 0;
};

// The parts' mean orientation, and gm A_k about it, after rotating part i back by i x `twist_rad`.
Alignment Align(Parts parts, int sharpness, double twist_rad = 0) {
  const int n = parts[0].periodicity;
  const auto phase = [&](const Gestalt& g, int i) {
    return n * (g.orientation_rad - i * twist_rad);
  };
  const double mean =
      Angle(MeanOver(parts, [&](const Gestalt& g, int i) { return Direction(phase(g, i)); }));
  return {mean / n, MeanOver(parts, [&](const Gestalt& g, int i) {
            return LogA(sharpness, phase(g, i) - mean);
          })};
}

// Only a Gestalt of periodicity 2 has a line to continue or to run beside.
double LogIsLine(const Gestalt& g) { return g.periodicity == 2 ? 0 : -HUGE_VAL; }

// gm G of the distances from each part to `place(index)`, in units of 0.15 `spacing`.
template <typename Place>
double LogFit(Parts parts, double spacing, const Place& place) {
  return MeanOver(parts, [&](const Gestalt& g, int i) {
    return LogG(cv::norm(g.position - place(i)) / (0.15 * spacing));
  });
}

// The least-squares change of position per unit of `step(index)`, whose mean must be 0.
template <typename Step>
Point FitStep(Parts parts, Point centre, const Step& step) {
  return MeanOver(parts, [&](const Gestalt& g, int i) { return (g.position - centre) * step(i); }) /
         MeanOver(parts, [&](const Gestalt&, int i) { return step(i) * step(i); });
}

Point Rotated(Point point, double angle_rad) {
  const Point rotation = Direction(angle_rad);
  return {point.x * rotation.x - point.y * rotation.y, point.x * rotation.y + point.y * rotation.x};
}

}  // namespace

Gestalt Reflection(const Gestalt& g, const Gestalt& h) {
  const Common common = Summarise(std::array{g, h});
  const double distance = cv::norm(h.position - g.position);
  const double axis = Angle(h.position - g.position) + kPi / 2;
  const double mismatch = g.periodicity * (g.orientation_rad + h.orientation_rad - 2 * axis);
  return {common.centre, distance + common.scale, axis, 2,
          Assess({LogQ(distance / common.scale), common.likeness, LogA(6, mismatch),
                  common.inheritance})};
}

Gestalt Parallel(const Gestalt& g, const Gestalt& h) {
  const std::array parts = {g, h};
  const Common common = Summarise(parts);
  const double orientation = Align(parts, 1).mean_rad;
  const Point offset = Rotated(h.position - g.position, -orientation);
  const double across = std::abs(offset.y);
  return {common.centre, common.scale + across, orientation, 2,
          Assess({LogIsLine(g) + LogA(16, 2 * (g.orientation_rad - h.orientation_rad)),
                  LogG(4 * offset.x / common.scale), LogQ(4 * across / common.scale),
                  common.likeness, common.inheritance})};
}

Gestalt Prolongation(Parts parts) {
  const Common common = Summarise(parts);
  const Alignment alignment = Align(parts, 16);
  const Point line = Direction(alignment.mean_rad);
  absl::InlinedVector<double, 8> along;
  for (const Gestalt& g : parts) along.push_back(line.dot(g.position - common.centre));
  std::ranges::sort(along);
  double gap = 0;
  for (size_t i = 1; i < along.size(); ++i) gap = std::max(gap, along[i] - along[i - 1]);
  const double straightness = MeanOver(parts, [&](const Gestalt& g, int) {
    return LogG(20 * line.cross(g.position - common.centre) / common.scale);
  });
  return {common.centre, along.back() - along.front() + common.scale, alignment.mean_rad, 2,
          Assess({LogIsLine(parts[0]) + alignment.agreement, straightness, LogG(gap / common.scale),
                  common.inheritance})};
}

Gestalt Frieze(Parts parts) {
  const Common common = Summarise(parts);
  const double last = parts.size() - 1;
  const auto place = [&](int i) { return i - last / 2; };
  const Point step = FitStep(parts, common.centre, place);
  const double spacing = cv::norm(step);
  const double fit = LogFit(parts, spacing, [&](int i) { return common.centre + place(i) * step; });
  return {common.centre, last * spacing + common.scale, Angle(step), 2,
          Assess({LogQ(spacing / common.scale), common.likeness, fit, Align(parts, 6).agreement,
                  common.inheritance})};
}

Gestalt Rotation(Parts parts) {
  const Common common = Summarise(parts);
  const int order = parts.size();
  const auto first_corner = [&](double step_rad) {
    return MeanOver(parts, [&](const Gestalt& g, int j) {
      return Rotated(g.position - common.centre, -j * step_rad);
    });
  };
  double step_rad = 2 * kPi / order;
  if (cv::norm(first_corner(-step_rad)) > cv::norm(first_corner(step_rad))) step_rad = -step_rad;
  const Point arm = first_corner(step_rad);
  const double spacing = 2 * cv::norm(arm) * std::sin(kPi / order);
  const double fit =
      LogFit(parts, spacing, [&](int j) { return common.centre + Rotated(arm, j * step_rad); });
  return {common.centre, 2 * cv::norm(arm) + common.scale, Angle(arm), order,
          Assess({LogQ(spacing / common.scale), common.likeness, fit,
                  Align(parts, 6, step_rad).agreement, common.inheritance})};
}

Gestalt Lattice(Parts parts, int columns) {
  const Common common = Summarise(parts);
  const int rows = parts.size() / columns;
  const auto column = [&](int i) { return i % columns - (columns - 1) / 2.0; };
  const auto row = [&](int i) { return std::div(i, columns).quot - (rows - 1) / 2.0; };
  const Point right = FitStep(parts, common.centre, column);
  const Point down = FitStep(parts, common.centre, row);
  const double width = cv::norm(right);
  const double height = cv::norm(down);
  const double fit = LogFit(parts, std::min(width, height), [&](int i) {
    return common.centre + column(i) * right + row(i) * down;
  });
  return {common.centre, common.scale + std::max((columns - 1) * width, (rows - 1) * height),
          Angle(width <= height ? right : down), 2,
          Assess({(LogQ(width / common.scale) + LogQ(height / common.scale)) / 2, common.likeness,
                  fit, Align(parts, 6).agreement,
                  std::log(std::abs(right.cross(down)) / (width * height)), common.inheritance})};
}

}  // namespace symbench::detectors::gestalt
