#include "detectors/mirror_match/window.h"

#include <algorithm>
#include <cmath>

namespace symbench::detectors::mirror_match {

cv::Size WorkingSize(cv::Size size) {
  const double scale = 1.0 * kWorkingSidePx / std::max(size.width, size.height);
  return {std::max(8, cvRound(size.width * scale)), std::max(8, cvRound(size.height * scale))};
}

AxisDirection AxisDirectionOf(Point direction) {
  const double from_horizontal_deg =
      Degrees(std::atan2(std::abs(direction.y), std::abs(direction.x)));
  if (from_horizontal_deg < 4) return AxisDirection::kHorizontal;
  return from_horizontal_deg > 86 ? AxisDirection::kVertical : AxisDirection::kOblique;
}

cv::Matx23d Window::Placement(cv::Size grid) const {
  const Point column = across * units.width / grid.width;
  const Point row = along * units.height / grid.height;
  const Point first = centre - column * (grid.width - 1) / 2 - row * (grid.height - 1) / 2;
  return {column.x, row.x, first.x, column.y, row.y, first.y};
}

Window WindowAt(cv::Size image, double angle_rad, double step) {
  const Point along = Direction(angle_rad);
  const Point across(along.y, -along.x);
  const auto units = [&](Point direction) {
    const double extent_px =
        std::abs(direction.x) * image.width + std::abs(direction.y) * image.height;
    return 32 * std::max(2, cvCeil(std::min(extent_px, 1.1 * kWorkingSidePx) / step / 32 - 0.01));
  };
  return {Point(image.width - 1, image.height - 1) / 2,
          step * across,
          step * along,
          {units(across), units(along)}};
}

std::vector<Window> WindowsOf(cv::Size image, const Recipe& recipe) {
  std::vector<Window> windows(recipe.angles);
  for (int i = 0; i < recipe.angles; ++i) {
    const bool straight = 2 * i % recipe.angles == 0;
    windows[i] = WindowAt(image, kPi * i / recipe.angles, straight ? 1 : recipe.oblique_step);
  }
  return windows;
}

Window Flipped(Window window) {
  window.across = -window.across;
  if (AxisDirectionOf(window.along) == AxisDirection::kHorizontal) window.along = -window.along;
  return window;
}

Resampling ResamplingOf(const Window& window, cv::Size cells, cv::Size image, GridShape source) {
  const cv::Matx23d placement = window.Placement(cells);
  const std::array scales = {1.0 * source.columns / image.width, 1.0 * source.rows / image.height};
  Resampling resampling = {source, cells.height, cells.width};
  for (int i = 0; i < 6; ++i) {
    const double to_corner = i % 3 == 2 ? 0.5 : 0;
    resampling.map[i] =
        static_cast<float>((placement.val[i] + to_corner) * scales[i / 3] - to_corner);
  }
  return resampling;
}

}  // namespace symbench::detectors::mirror_match
