#include "reports/loss_curve.h"

#include <algorithm>
#include <span>
#include <string>

#include "core/statistics.h"
#include "core/status_macros.h"
#include "io/csv.h"
#include "platform/file.h"
#include "reports/plot.h"

namespace symbench::reports {

absl::Status WriteLossCurve(const learning::History& history, const learning::Schedule& schedule,
                            std::filesystem::path weights) {
  pb::Figure figure;
  figure.set_x_label("Step");
  pb::Series& losses = *figure.add_series();
  losses.set_label("Training loss");
  pb::Series& scores = *figure.add_series();
  scores.set_label("Validation score");

  const int stretch = std::max(1, schedule.steps / 100);  // Steps to a plotted point.
  std::string table = io::CsvLine({"step", "rate", "loss", "validation"});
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
  RETURN_IF_ERROR(platform::WriteFile(weights.replace_extension(".csv"), table));
  ASSIGN_OR_RETURN(const std::string plot, PlotSvg(figure));
  return platform::WriteFile(weights.replace_extension(".svg"), plot);
}

}  // namespace symbench::reports
