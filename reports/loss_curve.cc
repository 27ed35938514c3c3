#include "reports/loss_curve.h"

#include <algorithm>
#include <span>
#include <string>

#include "core/hash.h"
#include "core/statistics.h"
#include "core/status_macros.h"
#include "io/csv.h"
#include "platform/output_folder.h"
#include "reports/plot.h"

namespace symbench::reports {

namespace {

namespace fs = std::filesystem;

constexpr std::string_view kCurveHeader = "step,rate,loss,validation\n";

std::vector<fs::path> CurveFiles(const fs::path& weights) {
  return {weights.filename().replace_extension(".csv"),
          weights.filename().replace_extension(".svg")};
}

// Each run is a kind of its own, so that an earlier curve is recognised whatever else the folder
// lists.
platform::OutputFolder CurveFolder(const fs::path& weights) {
  const auto recognise = [names = CurveFiles(weights)](const fs::path& folder) {
    return platform::FileStart(folder / names[0], kCurveHeader.size()) == kCurveHeader
               ? names
               : std::vector<fs::path>();
  };
  return {weights.parent_path(),
          {"curve_" + Sha256(weights.stem().string()).substr(0, 8), recognise}};
}

}  // namespace

absl::Status CheckLossCurveFiles(const fs::path& weights) {
  return CurveFolder(weights).Check(CurveFiles(weights));
}

absl::Status WriteLossCurve(const learning::History& history, const learning::Schedule& schedule,
                            const fs::path& weights) {
  pb::Figure figure;
  figure.set_x_label("Step");
  pb::Series& losses = *figure.add_series();
  losses.set_label("Training loss");
  pb::Series& scores = *figure.add_series();
  scores.set_label("Validation score");

  const int stretch = std::max(1, schedule.steps / 100);  // Steps to a plotted point.
  std::string table(kCurveHeader);
  for (int step = 1; step <= std::ssize(history.losses); ++step) {
    const bool validated = learning::ValidatesAfter(schedule, step);
    if (validated) {
      scores.add_x(step);
      scores.add_y(history.scores.at(scores.y_size()));
    }
    if (step % stretch == 0) {
      losses.add_x(step);
      losses.add_y(Mean(std::span(history.losses).first(step).last(stretch)));
    }
    table += io::CsvLine({std::to_string(step), io::CsvNumber(learning::RateAt(schedule, step - 1)),
                          io::CsvNumber(history.losses[step - 1]),
                          validated ? io::CsvNumber(*scores.y().rbegin()) : ""});
  }
  ASSIGN_OR_RETURN(const std::string plot, PlotSvg(figure));
  const std::vector<fs::path> names = CurveFiles(weights);
  return CurveFolder(weights).Write({{names[0], table}, {names[1], plot}});
}

}  // namespace symbench::reports
