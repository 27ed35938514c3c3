#include "human_studies/semantic/prolog.h"

#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "core/status_macros.h"
#include "core/text.h"
#include "human_studies/semantic/scene.h"
#include "human_studies/semantic/semantic_file.h"
#include "platform/environment.h"
#include "platform/file.h"

namespace symbench::human_studies::semantic {
namespace {

namespace fs = std::filesystem;

// For our own requests, which fail only if the machine stalls.
constexpr double kPatienceS = 120;

std::string RulesRequest(const fs::path& path) {
  return absl::StrCat("rules(", QuotedAtom(ValidUtf8(fs::absolute(path).string())), ")");
}

}  // namespace

std::string ToText(const Solution& solution) {
  if (solution.empty()) return "true";
  return absl::StrJoin(solution, ", ", [](std::string* text, const Binding& binding) {
    absl::StrAppend(text, binding.name, " = ", binding.value);
  });
}

absl::StatusOr<std::unique_ptr<Prolog>> Prolog::Start(const PrologOptions& options) {
  std::unique_ptr<Prolog> prolog(new Prolog);
  prolog->time_limit_s_ = options.time_limit_s;
  const fs::path& folder = prolog->folder_ =
      platform::TemporaryBeside(fs::temp_directory_path() / "prolog");
  RETURN_IF_ERROR(platform::WriteFile(folder / "server.pl", SemanticFile("server.pl")));
  ASSIGN_OR_RETURN(prolog->process_,
                   platform::Process::Start(
                       {"env", "LC_ALL=C.UTF-8", platform::EnvironmentFile("bin/swipl"), "--quiet",
                        "-f", "none", "--no-packs", "--stack-limit=256m", folder / "server.pl"}));
  RETURN_IF_ERROR(prolog
                      ->Ask(RulesRequest(folder / "symmetry.pl"), SemanticFile("symmetry.pl"),
                            "SWI-Prolog", kPatienceS)
                      .status());
  for (const fs::path& path : options.rules) {
    ASSIGN_OR_RETURN(std::string bytes, platform::ReadFile(path));
    RETURN_IF_ERROR(prolog
                        ->Ask(RulesRequest(path), DecodeText(std::move(bytes)), path.string(),
                              options.time_limit_s)
                        .status());
  }
  return prolog;
}

Prolog::~Prolog() {
  process_.reset();
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

absl::StatusOr<std::vector<std::string>> Prolog::Ask(std::string_view request,
                                                     std::string_view text,
                                                     std::string_view subject, double limit_s) {
  const fs::path file = folder_ / "text";
  RETURN_IF_ERROR(platform::WriteFile(file, ValidUtf8(text)));
  const absl::StatusOr<std::string> reply = process_->Ask(
      absl::StrCat("request(", request, ", ", QuotedAtom(file.string()), ")."), limit_s);
  if (!reply.ok()) {
    return absl::Status(reply.status().code(),
                        absl::StrCat(subject, ": ", reply.status().message()));
  }
  std::vector<std::string> fields = absl::StrSplit(*reply, '\t');
  if (fields[0] != "ok")
    return absl::InvalidArgumentError(absl::StrCat(subject, ": ", fields.back()));
  fields.erase(fields.begin());
  return fields;
}

absl::Status Prolog::Tell(std::string_view facts) {
  return Ask("facts", facts, "the facts", kPatienceS).status();
}

absl::StatusOr<std::vector<Solution>> Prolog::Solve(std::string_view goal) {
  ASSIGN_OR_RETURN(const std::vector<std::string> lines,
                   Ask("query", goal, absl::StrCat("the query `", goal, "`"), time_limit_s_));
  std::vector<Solution> solutions;
  for (const std::string& line : lines) {
    Solution& solution = solutions.emplace_back();
    if (line == "true") continue;
    for (const std::string_view binding : absl::StrSplit(line, '\x1f')) {
      auto [name, value] =
          std::pair<std::string, std::string>(absl::StrSplit(binding, absl::MaxSplits(" = ", 1)));
      solution.push_back({std::move(name), std::move(value)});
    }
  }
  return solutions;
}

absl::StatusOr<std::vector<double>> Prolog::Numbers(std::string_view goal) {
  ASSIGN_OR_RETURN(const std::vector<Solution> solutions, Solve(goal));
  if (solutions.empty()) return absl::NotFoundError(absl::StrCat(goal, " has no solution"));
  std::vector<double> numbers;
  for (const auto& [name, value] : solutions[0]) {
    if (!absl::SimpleAtod(value, &numbers.emplace_back())) {
      return absl::InvalidArgumentError(
          absl::StrCat(goal, " gave ", name, " = ", value, ", which is no number"));
    }
  }
  return numbers;
}

}  // namespace symbench::human_studies::semantic
