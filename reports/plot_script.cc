#include "reports/plot_script.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"

namespace symbench::reports {
namespace {

// Okabe and Ito's palette. Further series repeat it with other dashes and points.
constexpr auto kColours = std::to_array<std::string_view>(
    {"#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#333333"});

std::string Stroke(int series) {
  return absl::StrCat("lc rgb '", kColours[series % kColours.size()], "' lw 2 ");
}

std::string Line(int series) {
  return absl::StrCat(Stroke(series), "dt ", 1 + series / kColours.size());
}

std::string Mark(int series, double size = 0.6) {
  constexpr auto kPoints = std::to_array<int>({7, 5, 9, 13, 11});
  return absl::StrCat(" pt ", kPoints[series % kPoints.size()], " ps ", size);
}

// Columns: x (or the row of a category, shifted so that series do not overlap), y, low, high.
std::string DataBlock(const pb::Figure& figure, int index) {
  const pb::Series& series = figure.series(index);
  const auto at = [](const auto& values, int i, double absent) {
    return i < values.size() && std::isfinite(values[i]) ? values[i] : absent;
  };
  const double shift = 0.7 * (index + 0.5) / figure.series_size() - 0.35;
  std::string block = absl::StrCat("$s", index, " << END\n");
  for (int i = 0; i < series.y_size(); ++i) {
    const double x = figure.kind() == pb::Figure::INTERVALS ? i + shift : at(series.x(), i, NAN);
    const double y = series.y(i);
    if (!std::isfinite(x) || !std::isfinite(y)) continue;
    absl::StrAppendFormat(&block, "%.9g %.9g %.9g %.9g\n", x, y, at(series.low(), i, y),
                          at(series.high(), i, y));
  }
  return block + "END\n";
}

std::string Plot(const pb::Figure& figure, int index) {
  const pb::Series& series = figure.series(index);
  const std::string data = absl::StrCat("$s", index);
  const std::string colour = absl::StrCat("lc rgb '", kColours[index % kColours.size()], "'");
  const std::string title = " title " + GnuplotString(series.label());
  switch (figure.kind()) {
    case pb::Figure::HISTOGRAM:
      return absl::StrCat(data, " using 1:2 with boxes fs transparent solid 0.6 noborder ", colour,
                          title);
    case pb::Figure::INTERVALS:
      return absl::StrCat(data, " using 2:1:3:4 with xerrorbars ", Stroke(index), Mark(index),
                          title);
    default:
      const std::string band =
          absl::StrCat(data, " using 1:3:4 with filledcurves fs transparent solid 0.12 noborder ",
                       colour, " notitle, ");
      return absl::StrCat(series.low().empty() ? "" : band, data, " using 1:2 with ",
                          series.y_size() > 20 ? "lines " + Line(index)
                                               : "linespoints " + Line(index) + Mark(index),
                          title);
  }
}

std::string Axes(const pb::Figure& figure) {
  std::string labels =
      absl::StrCat("set xlabel ", GnuplotString(figure.x_label()), "\nset ylabel ",
                   GnuplotString(figure.y_label()), "\n", figure.log_x() ? "set logscale x\n" : "",
                   figure.log_y() ? "set logscale y\n" : "");
  if (figure.kind() == pb::Figure::HISTOGRAM) {
    return labels +
           "set grid noxtics\nset yrange [0:*]\nset autoscale xfix\nset boxwidth 0.9 relative\n";
  }
  if (figure.kind() != pb::Figure::INTERVALS) return labels;
  std::vector<std::string> tics;
  for (const std::string& category : figure.categories()) {
    // A tic's label is a format string.
    tics.push_back(absl::StrCat(GnuplotString(absl::StrReplaceAll(category, {{"%", "%%"}})), " ",
                                tics.size()));
  }
  return absl::StrCat(labels, "set grid noytics\nset errorbars 0\nset ytics scale 0 (",
                      absl::StrJoin(tics, ", "), ")\nset yrange [", tics.size(), "-0.5:-0.5]\n");
}

std::string ScriptPreamble(int height_px, int font_pt) {
  return absl::StrCat("set encoding utf8\nset terminal svg size 720,", height_px,
                      " noenhanced font 'Helvetica,", font_pt,
                      "' background '#ffffff'\n"
                      "set border 3 lc rgb '#777777'\n"
                      "set tics nomirror out scale 0.5 textcolor rgb '#333333'\n"
                      "set grid back lt 1 lc rgb '#e6e6e6'\n");
}

// Many bands on one set of axes hide each other.
bool NeedsPanels(const pb::Figure& figure) {
  const auto has_band = [](const pb::Series& series) {
    return std::ranges::any_of(series.low(), [](double low) { return std::isfinite(low); });
  };
  return figure.kind() == pb::Figure::LINES && !figure.log_y() &&
         std::ranges::count_if(figure.series(), has_band) > 5;
}

// A small panel for each series, all with one vertical range.
std::string PanelScript(const pb::Figure& figure) {
  constexpr int kColumns = 3;
  double minimum = 0;
  double greatest = 0;
  std::string panels;
  int count = 0;
  for (int i = 0; i < figure.series_size(); ++i) {
    const pb::Series& series = figure.series(i);
    if (std::ranges::none_of(series.y(), [](double y) { return std::isfinite(y); })) continue;
    for (const auto* values : {&series.y(), &series.low(), &series.high()}) {
      for (const double value : *values) {
        minimum = std::fmin(minimum, value);
        greatest = std::fmax(greatest, value);
      }
    }
    pb::Figure alone;
    *alone.add_series() = series;
    absl::StrAppend(&panels, DataBlock(alone, 0), "set title ", GnuplotString(series.label()),
                    " offset 0,-0.6\nplot ", Plot(alone, 0), "\n");
    ++count;
  }
  const int rows = (count + kColumns - 1) / kColumns;
  return absl::StrCat(
      ScriptPreamble(30 + 150 * rows, 11), "unset key\nset xtics rotate by 45 right\n",
      figure.log_x() ? "set logscale x\n" : "", "set yrange [", minimum, ":",
      greatest > minimum ? greatest : minimum + 1, "]\nset multiplot layout ", rows, ",", kColumns,
      " title ", GnuplotString(figure.y_label() + " against: " + figure.x_label()), "\n", panels,
      "unset multiplot\n");
}

bool IsScatter(const pb::Figure& figure) {
  return figure.kind() == pb::Figure::LINES &&
         std::ranges::all_of(figure.series(), [](const pb::Series& series) {
           return series.x_size() == 1 && series.y_size() == 1;
         });
}

// Each series is one point on its interval.
std::string Scatter(const pb::Figure& figure, int index) {
  return absl::StrCat("$s", index, " using 1:2:3:4 with yerrorbars ", Stroke(index), Mark(index, 1),
                      " title ", GnuplotString(figure.series(index).label()));
}

// Whole decades, so that even one point has a range.
std::string ScatterRange(const pb::Figure& figure) {
  double minimum = INFINITY;
  double greatest = -INFINITY;
  for (const pb::Series& series : figure.series()) {
    if (!(series.x(0) > 0)) continue;
    minimum = std::min(minimum, std::floor(std::log10(series.x(0) / 1.2)));
    greatest = std::max(greatest, std::ceil(std::log10(series.x(0) * 1.2)));
  }
  if (!figure.log_x() || minimum > greatest) return "";
  return absl::StrCat("set errorbars 0\nset xrange [1e", minimum, ":1e", greatest,
                      "]\nset offsets 0, 0, 0.01, 0.01\n");
}

}  // namespace

std::string PlotScript(const pb::Figure& figure) {
  const bool scatter = IsScatter(figure);
  if (!scatter && NeedsPanels(figure)) return PanelScript(figure);
  const int height_px = figure.kind() == pb::Figure::INTERVALS
                            ? 110 + figure.categories_size() * (14 + 8 * figure.series_size())
                            : std::max(380, 110 + 24 * figure.series_size());
  std::string script =
      absl::StrCat(ScriptPreamble(height_px, 13),
                   figure.series_size() <= 3 ? "set key above left horizontal"
                                             : "set key outside right top vertical maxcols 1",
                   " Left reverse samplen 2\n", Axes(figure), scatter ? ScatterRange(figure) : "");
  std::vector<std::string> plots;
  for (int i = 0; i < figure.series_size(); ++i) {
    script += DataBlock(figure, i);
    plots.push_back(scatter ? Scatter(figure, i) : Plot(figure, i));
  }
  return absl::StrCat(script, "plot ", absl::StrJoin(plots, ", "), "\n");
}

std::string GnuplotString(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(line, absl::ascii_iscntrl, ' ');
  return absl::StrCat("'", absl::StrReplaceAll(line, {{"'", "''"}}), "'");
}

}  // namespace symbench::reports
