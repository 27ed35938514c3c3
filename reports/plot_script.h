// A figure as commands for gnuplot.

#pragma once

#include <string>
#include <string_view>

#include "core/result.pb.h"

namespace symbench::reports {

// Sets an SVG terminal and plots, but sets no output. Labels stay text whatever they hold.
std::string PlotScript(const pb::Figure& figure);

// A gnuplot string literal. Within single quotes gnuplot expands neither backticks nor macros.
std::string GnuplotString(std::string_view text);

}  // namespace symbench::reports
