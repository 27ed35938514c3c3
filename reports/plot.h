// Drawing a figure with gnuplot.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "core/result.pb.h"

namespace symbench::reports {

// The figure as an SVG document; empty if it has no defined point.
absl::StatusOr<std::string> PlotSvg(const pb::Figure& figure);

}  // namespace symbench::reports
