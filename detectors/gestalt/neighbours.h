// A spatial index of Gestalts: a k-d tree over position and the logarithm of scale.

#pragma once

#include <array>
#include <span>
#include <vector>

#include "detectors/gestalt/algebra.h"

namespace symbench::detectors::gestalt {

class Neighbours {
 public:
  explicit Neighbours(std::span<const Gestalt> gestalts);

  // The indices of the `count` Gestalts most like one of this position and scale, the nearest
  // first. The squared distance to a Gestalt at p with scale s is
  //
  //   |p - position|^2 / scale^2 + (scale_weight ln(s / scale))^2.
  std::vector<int> Nearest(Point position, double scale_px, double scale_weight, int count) const;

 private:
  struct Entry {
    std::array<double, 3> key{};
    int index = 0;
    int split = 0;  // The coordinate by which this entry divides its range.
  };
  struct Query;

  static void Build(std::span<Entry> entries);
  static void Visit(std::span<const Entry> entries, Query& query);

  std::vector<Entry> entries_;  // Each range has its root in the middle.
};

}  // namespace symbench::detectors::gestalt
