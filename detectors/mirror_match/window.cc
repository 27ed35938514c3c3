#include "detectors/mirror_match/window.h"

#include <algorithm>
#include <cmath>

namespace symbench::mirror_match {

cv::Size WorkingSize(cv::Size size) {
  const double scale = 1.0 * kWorkingSidePx / std::max(size.width, size.height);
  return {std::max(8, cvRound(size.width * scale)), std::max(8, cvRound(size.height * scale))};
}

Bearing BearingOf(Point direction) {
  const double from_level_deg = Degrees(std::atan2(std::abs(direction.y), std::abs(direction.x)));
  if (from_level_deg < 4) return Bearing::kLevel;
  return from_level_deg > 86 ? Bearing::kUpright : Bearing::kOblique;
}

cv::Matx23d Window::Placement(cv::Size grid) const {
  const Point column = across * units.width / grid.width;
  const Point row = along * units.height / grid.height;
  const Point first = centre - column * (grid.width - 1) / 2 - row * (grid.height - 1) / 2;
  return {column.x, row.x, first.x, column.y, row.y, first.y};
}

Window WindowAt(cv::Size picture, double angle_rad, double step) {
  const Point along = Direction(angle_rad);
  const Point across(along.y, -along.x);
  const auto units = [&](Point direction) {
    const double extent_px =
        std::abs(direction.x) * picture.width + std::abs(direction.y) * picture.height;
    return 32 * std::max(2, cvCeil(std::min(extent_px, 1.1 * kWorkingSidePx) / step / 32 - 0.01));
  };
  return {Point(picture.width - 1, picture.height - 1) / 2,
          step * across,
          step * along,
          {units(across), units(along)}};
}

std::vector<Window> WindowsOf(cv::Size picture, const Design& design) {
  std::vector<Window> windows(design.angles);
  for (int i = 0; i < design.angles; ++i) {
    const bool straight = 2 * i % design.angles == 0;
    windows[i] = WindowAt(picture, kPi * i / design.angles, straight ? 1 : design.oblique_step);
  }
  return windows;
}

Window FromBehind(Window window) {
  window.across = -window.across;
  if (BearingOf(window.along) == Bearing::kLevel) window.along = -window.along;
  return window;
}

Resampling ResamplingOf(const Window& window, cv::Size cells, cv::Size picture, GridShape source) {
  const cv::Matx23d placement = window.Placement(cells);
  const std::array scales = {1.0 * source.columns / picture.width,
                             1.0 * source.rows / picture.height};
  Resampling resampling = {source, cells.height, cells.width};
  for (int i = 0; i < 6; ++i) {
    const double to_corner = i % 3 == 2 ? 0.5 : 0;
    resampling.map[i] =
        static_cast<float>((placement.val[i] + to_corner) * scales[i / 3] - to_corner);
  }
  return resampling;
}

}  // namespace symbench::mirror_match
