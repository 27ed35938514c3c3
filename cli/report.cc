// symbench report

#include "reports/report.h"

#include <iostream>
#include <memory>
#include <string>

#include "cli/command.h"
#include "core/status_macros.h"
#include "reports/result_file.h"

namespace symbench {
namespace {

namespace fs = std::filesystem;

struct Flags {
  std::string results{};
  std::string out{};
};

absl::Status Report(const Flags& flags, const Shared& shared) {
  ASSIGN_OR_RETURN(const pb::Result result, ReadResult(flags.results));
  const fs::path source = flags.results;
  const fs::path out = !flags.out.empty()         ? fs::path(flags.out)
                       : fs::is_directory(source) ? source
                                                  : source.parent_path();
  RETURN_IF_ERROR(WriteReport(result, out, shared.work.jobs));
  // The page links to the results, but stored ones are never replaced.
  if (!fs::exists(out / "results.binpb") && !fs::exists(out / "results.json")) {
    RETURN_IF_ERROR(WriteResult(result, out));
  }
  std::cout << "Report: " << (out / "index.html").string() << "\n";
  return absl::OkStatus();
}

}  // namespace

Action DeclareReport(CLI::App& command) {
  auto flags = std::make_shared<Flags>();
  command.add_option("results", flags->results, "results.binpb, results.json or their folder")
      ->required();
  command.add_option("--out", flags->out, "The folder to write; that of the results by default");
  return [flags](const Shared& shared) { return Report(*flags, shared); };
}

}  // namespace symbench
