#include "reports/report.h"

#include <map>
#include "absl/strings/match.h"
#include "core/parallel.h"
#include "core/status_macros.h"
#include "io/result_file.h"
#include "platform/file.h"
#include "platform/output_folder.h"
#include "reports/html.h"
#include "reports/plot.h"
#include "reports/tables.h"

namespace symbench::reports {
namespace {

namespace fs = std::filesystem;

// Tables and figures are ours if our page lies beside them, and they come with their other forms.
std::vector<fs::path> RecogniseReport(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const char* name : {"results.binpb", "results.json"}) {
    if (io::ReadResult(folder / name).ok()) files.emplace_back(name);
  }
  if (!absl::StrContains(platform::FileStart(folder / "index.html", 300),
                         "<title>symbench report</title>"))
    return files;
  files.emplace_back("index.html");
  for (const std::string part : {"tables", "figures"}) {
    for (const fs::path& numbers :
         platform::ListFolder(folder / part).value_or(std::vector<fs::path>())) {
      const auto form = [&](const char* extension) {
        return fs::path(part) / numbers.filename().replace_extension(extension);
      };
      if (numbers.extension() != ".csv") continue;
      if (part == "figures") files.insert(files.end(), {form(".csv"), form(".svg")});
      if (fs::exists(folder / form(".tex")))
        files.insert(files.end(), {form(".csv"), form(".md"), form(".tex")});
    }
  }
  return files;
}

platform::OutputFolder ReportFolder(const fs::path& folder) {
  return {folder, {"report", RecogniseReport}};
}

absl::StatusOr<platform::Files> ReportFiles(const pb::Result& result, int jobs) {
  platform::Files files;
  std::vector<std::pair<std::string, const pb::Figure*>> figures;
  std::map<std::string, std::string> svgs;
  for (const pb::Experiment& experiment : result.experiments()) {
    for (const pb::Table& table : experiment.tables()) {
      const std::string path = "tables/" + FileStem(experiment, table.name());
      files[path + ".md"] = ToMarkdown(table);
      files[path + ".tex"] = ToLatex(table);
      files[path + ".csv"] = ToCsv(table);
    }
    for (const pb::Figure& figure : experiment.figures()) {
      const std::string stem = FileStem(experiment, figure.name());
      if (!svgs.emplace(stem, "").second)
        return absl::InvalidArgumentError("two figures are called " + stem);
      figures.emplace_back(stem, &figure);
      files["figures/" + stem + ".csv"] = ToCsv(figure);
    }
  }
  RETURN_IF_ERROR(ParallelFor(static_cast<int>(figures.size()), jobs, [&](int i) -> absl::Status {
    ASSIGN_OR_RETURN(svgs.at(figures[i].first), PlotSvg(*figures[i].second));
    return absl::OkStatus();
  }));
  for (const auto& [stem, svg] : svgs) {
    if (!svg.empty()) files["figures/" + stem + ".svg"] = svg;
  }
  files["index.html"] = ToHtml(result, svgs);
  return files;
}

}  // namespace

absl::Status CheckReportFolder(const fs::path& folder) {
  RETURN_IF_ERROR(ReportFolder(folder).Check({"index.html", "results.binpb", "results.json"}));
  return platform::CreateFolders(folder);
}

absl::Status WriteReport(const pb::Result& result, const fs::path& folder, int jobs) {
  ASSIGN_OR_RETURN(const platform::Files files, ReportFiles(result, jobs));
  return ReportFolder(folder).Write(files);
}

absl::Status WriteResultAndReport(const pb::Result& result, const fs::path& folder, int jobs) {
  ASSIGN_OR_RETURN(platform::Files files, io::ResultFiles(result));
  // The result is kept even if a figure cannot be drawn.
  absl::StatusOr<platform::Files> report = ReportFiles(result, jobs);
  if (report.ok()) files.merge(*report);
  RETURN_IF_ERROR(ReportFolder(folder).Write(files));
  return report.status();
}

}  // namespace symbench::reports
