// The sparse form of a scene: what a grouping method can start from in place of pixels.

#pragma once

#include <span>
#include <vector>

#include "absl/status/status.h"
#include "core/geometry.h"

namespace symbench {

// An elongated spot.
struct Primitive {
  Point position{};
  double scale_px = 1;         // Its diameter.
  double orientation_rad = 0;  // Modulo pi.
  double assessment = 1;       // How clearly it is there, in [0, 1].

  friend bool operator==(const Primitive&, const Primitive&) = default;
};

// The limits on primitives that come from outside.
inline constexpr int kMaxPrimitives = 20'000;
inline constexpr double kMaxOrientationDeg = 3600;
inline constexpr double kMinPrimitiveScalePx = 1e-6;

// Fails, naming the primitive and its field, if there are too many or a value is out of range.
absl::Status CheckPrimitives(std::span<const Primitive> primitives);

// The primitives of an image of size `from`, once it is resized to `to`.
std::vector<Primitive> Rescaled(std::vector<Primitive> primitives, cv::Size from, cv::Size to);

}  // namespace symbench
