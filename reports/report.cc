#include "reports/report.h"

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "core/parallel.h"
#include "core/status_macros.h"
#include "platform/file.h"
#include "reports/html.h"
#include "reports/plot.h"
#include "reports/tables.h"

namespace symbench::reports {

absl::Status WriteReport(const pb::Result& result, const std::filesystem::path& folder, int jobs) {
  std::vector<std::pair<std::string, const pb::Figure*>> figures;
  std::map<std::string, std::string> svgs;
  for (const pb::Experiment& experiment : result.experiments()) {
    for (const pb::Table& table : experiment.tables()) {
      const std::string path = folder / "tables" / FileStem(experiment, table.name());
      RETURN_IF_ERROR(platform::WriteFile(path + ".md", ToMarkdown(table)));
      RETURN_IF_ERROR(platform::WriteFile(path + ".tex", ToLatex(table)));
      RETURN_IF_ERROR(platform::WriteFile(path + ".csv", ToCsv(table)));
    }
    for (const pb::Figure& figure : experiment.figures()) {
      const std::string stem = FileStem(experiment, figure.name());
      if (!svgs.emplace(stem, "").second)
        return absl::InvalidArgumentError("two figures are called " + stem);
      figures.emplace_back(stem, &figure);
    }
  }
  RETURN_IF_ERROR(ParallelFor(static_cast<int>(figures.size()), jobs, [&](int i) -> absl::Status {
    const auto& [stem, figure] = figures[i];
    const std::string path = folder / "figures" / stem;
    std::string& svg = svgs.at(stem);
    ASSIGN_OR_RETURN(svg, PlotSvg(*figure));
    if (!svg.empty()) RETURN_IF_ERROR(platform::WriteFile(path + ".svg", svg));
    return platform::WriteFile(path + ".csv", ToCsv(*figure));
  }));
  return platform::WriteFile(folder / "index.html", ToHtml(result, svgs));
}

}  // namespace symbench::reports
