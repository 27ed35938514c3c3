// symbench report

#include "reports/report.h"

#include <iostream>
#include <memory>
#include <string>

#include "cli/command.h"
#include "core/status_macros.h"
#include "io/result_file.h"
#include "platform/file.h"
#include "platform/output_folder.h"
#include "reports/difference.h"
#include "reports/published_page.h"
#include "reports/tables.h"

namespace symbench::cli {
namespace {

namespace fs = std::filesystem;

struct ReportFlags {
  std::string results{};
  std::string later{};
  std::string out{};
  std::string published{};
  bool same = false;
};

absl::Status ShowDifference(const pb::Result& before, const ReportFlags& flags,
                            const Shared& shared) {
  ASSIGN_OR_RETURN(const pb::Result after, io::ReadResult(flags.later));
  const reports::Difference difference = reports::Differ(before, after);
  for (const pb::Table& table : difference.section.tables())
    std::cout << reports::ToPlainText(table) << "\n";
  std::cout << difference.section.summary() << "\n";
  if (!flags.out.empty()) {
    const fs::path out = flags.out;
    if (fs::exists(out / "results.binpb") || fs::exists(out / "results.json")) {
      return absl::FailedPreconditionError(flags.out + " holds a result; choose another --out");
    }
    pb::Result page;
    *page.mutable_provenance() = after.provenance();
    *page.add_experiments() = difference.section;
    RETURN_IF_ERROR(reports::WriteReport(page, out, shared.work.jobs));
    std::cout << "Report: " << (out / "index.html").string() << "\n";
  }
  return flags.same && !difference.same_scores ? absl::FailedPreconditionError("the scores differ")
                                               : absl::OkStatus();
}

absl::Status Report(const ReportFlags& flags, const Shared& shared) {
  ASSIGN_OR_RETURN(const pb::Result result, io::ReadResult(flags.results));
  if (!flags.later.empty()) return ShowDifference(result, flags, shared);
  if (!flags.published.empty()) {
    RETURN_IF_ERROR(platform::CheckOutputFile(flags.published, reports::IsPublishedPage));
    return platform::WriteFile(flags.published, reports::PublishedPage(result));
  }
  const fs::path source = flags.results;
  const fs::path out = !flags.out.empty()         ? fs::path(flags.out)
                       : fs::is_directory(source) ? source
                                                  : source.parent_path();
  // The page links to the results, but stored ones are never replaced.
  const bool stored = fs::exists(out / "results.binpb") || fs::exists(out / "results.json");
  RETURN_IF_ERROR((stored ? reports::WriteReport : reports::WriteResultAndReport)(
      result, out, shared.work.jobs));
  std::cout << "Report: " << (out / "index.html").string() << "\n";
  return absl::OkStatus();
}

}  // namespace

Action DeclareReport(CLI::App& command) {
  auto flags = std::make_shared<ReportFlags>();
  command.add_option("results", flags->results, "results.binpb, results.json or their folder")
      ->required();
  CLI::Option* later =
      command.add_option("later", flags->later, "A second result: shows what differs");
  CLI::Option* out = command.add_option("--out", flags->out,
                                        "The folder to write; that of a single result by default");
  command.add_flag("--same", flags->same, "Fail if the scores of the two differ")->needs(later);
  command
      .add_option("--published", flags->published,
                  "Only write the published figures and ours to this Markdown file")
      ->excludes(later)
      ->excludes(out);
  return [flags](const Shared& shared) { return Report(*flags, shared); };
}

}  // namespace symbench::cli
