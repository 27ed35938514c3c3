#include "metrics/patterns/one_point.h"

#include <vector>

#include "core/centre_peaks.h"
#include "core/map_segments.h"

namespace symbench::metrics {

std::optional<Point> OnePoint(const Prediction& prediction) {
  if (const std::vector<Centre> centres = CentresOf(prediction); !centres.empty())
    return centres[0].position;
  const std::vector<Axis> axes = SegmentsOf(prediction);
  if (axes.empty()) return std::nullopt;
  const Point midpoint = Midpoint(axes[0].segment);
  return axes.size() == 1 ? midpoint
                          : Crossing(axes[0].segment, axes[1].segment).value_or(midpoint);
}

}  // namespace symbench::metrics
