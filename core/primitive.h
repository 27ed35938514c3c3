// The sparse form of a scene: what a grouping method can start from in place of pixels.

#pragma once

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

}  // namespace symbench
