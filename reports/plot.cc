#include "reports/plot.h"

#include <gnuplot-iostream.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "core/status_macros.h"
#include "platform/environment.h"
#include "platform/file.h"
#include "platform/process.h"
#include "reports/plot_script.h"

namespace symbench::reports {

absl::StatusOr<std::string> PlotSvg(const pb::Figure& figure) {
  const auto has_point = [](const pb::Series& series) {
    return std::ranges::any_of(series.y(), [](double y) { return std::isfinite(y); });
  };
  if (std::ranges::none_of(figure.series(), has_point)) return "";

  // If gnuplot stops early, writing to it must fail instead of killing this process.
  const platform::PipeSignalBlock block;
  const std::filesystem::path folder =
      platform::TemporaryBeside(std::filesystem::temp_directory_path() / "");
  RETURN_IF_ERROR(platform::CreateFolders(folder));
  {
    const std::string program =
        absl::StrReplaceAll(platform::EnvironmentFile("bin/gnuplot").string(), {{"'", R"('\'')"}});
    Gnuplot gnuplot("'" + program + "' --default-settings >/dev/null 2>&1");
    gnuplot << "set output " << GnuplotString((folder / "plot.svg").string()) << "\n"
            << PlotScript(figure);
  }
  // gnuplot-iostream reports no failure, so the file is the only evidence.
  absl::StatusOr<std::string> svg = platform::ReadFile(folder / "plot.svg");
  std::filesystem::remove_all(folder);
  if (svg.ok() && absl::StrContains(*svg, "gnuplot_plot_1") && absl::StrContains(*svg, "</svg>"))
    return svg;
  return absl::InternalError(
      absl::StrCat("gnuplot could not draw the figure '", figure.name(), "'"));
}

}  // namespace symbench::reports
