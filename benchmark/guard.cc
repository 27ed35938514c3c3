// The test behind each //benchmark target. docs/testing.md is its manual.
//
// It runs the experiment, writes its report among the test's outputs, and fails if a claim does not
// hold or a score departs from its record (recorded.h).

#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "CLI/CLI.hpp"
#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "benchmark/conditions.h"
#include "benchmark/recorded.h"
#include "benchmark/registry.h"
#include "core/names.h"
#include "core/parallel.h"
#include "core/status_macros.h"
#include "io/result_file.h"
#include "platform/file.h"
#include "platform/process.h"
#include "reports/report.h"
#include "reports/tables.h"
#include "runner/find_dataset.h"
#include "runner/process_setup.h"

namespace symbench::benchmark {
namespace {

namespace fs = std::filesystem;

struct GuardFlags {
  std::string experiment{};
  std::vector<std::string> needs{};
  std::vector<std::string> uses{};
  bool full = false;
  bool record = false;
  std::string instructions = "native";
  std::string sheets{};
};

fs::path FolderIn(const char* variable, const fs::path& otherwise) {
  const char* const folder = std::getenv(variable);
  return folder != nullptr ? folder : otherwise;
}

// Runs this program again with the same arguments and some more, under a set of instructions.
absl::Status RunAgain(const InstructionSet& set, const std::vector<std::string>& arguments) {
  std::vector<std::string> command = {"env", "SYMBENCH_INSTRUCTIONS=" + set.name};
  command.insert(command.end(), set.environment.begin(), set.environment.end());
  command.push_back(fs::canonical("/proc/self/exe"));
  command.insert(command.end(), arguments.begin(), arguments.end());
  ASSIGN_OR_RETURN(const int status, platform::RunProcess(command));
  return status == 0 ? absl::OkStatus()
                     : absl::AbortedError("the run under " + set.name + " failed");
}

class Guard {
 public:
  Guard(const GuardFlags& flags, const Experiment& experiment, fs::path scratch)
      : flags_(flags),
        experiment_(experiment),
        scratch_(std::move(scratch)),
        declared_(AllInputs(flags)) {}

  absl::Status Check() const {
    ASSIGN_OR_RETURN(const Record record, ReadRecord(RecordPath()));
    const Inputs present = declared_.Present(record.inputs);
    ASSIGN_OR_RETURN(const pb::Result result, Run(present));
    const fs::path out = FolderIn("TEST_UNDECLARED_OUTPUTS_DIR", scratch_);
    RETURN_IF_ERROR(reports::WriteResultAndReport(result, out, 1));

    const pb::Experiment& section = result.experiments(0);
    for (const pb::Table& table : section.tables())
      std::cout << reports::ToPlainText(table) << "\n";
    std::vector<std::string> faults =
        flags_.full ? MissingDetectors(section, record, present)
                    : Departures(SheetOf(section), record, present, ProcessorModel());
    for (const pb::Claim& claim : section.claims()) {
      if (!claim.holds())
        faults.push_back(absl::StrCat("Fails: ", claim.statement(), " ", claim.evidence()));
    }
    return faults.empty() ? absl::OkStatus()
                          : absl::FailedPreconditionError(absl::StrJoin(faults, "\n"));
  }

  // Writes the result of each set of inputs. They share a cache, so only the first takes long.
  absl::Status WriteSheets(const fs::path& folder) const {
    for (const Inputs& inputs : InputSetsToRecord(Optional())) {
      ASSIGN_OR_RETURN(const pb::Result result, Run(inputs));
      RETURN_IF_ERROR(platform::WriteFile(folder / FolderOf(inputs), result.SerializeAsString()));
    }
    return absl::OkStatus();
  }

  absl::Status RecordAnew(std::vector<std::string> arguments) const {
    if (const auto earlier = ReadRecord(RecordPath()); earlier.ok()) {
      for (const std::string& input : earlier->inputs) {
        if (std::ranges::count(flags_.uses, input) == 0 || Optional().contains(input)) continue;
        return absl::FailedPreconditionError(input +
                                             " is absent, so its rows would leave the record");
      }
    }
    const fs::path folder = scratch_ / "sheets";
    arguments.insert(arguments.end(), {"--sheets", folder});
    std::map<Inputs, ScoreSheet> sheets;
    for (const InstructionSet& set : InstructionSets()) {
      if (RepeatsNative(set)) continue;
      RETURN_IF_ERROR(RunAgain(set, arguments));
      for (const Inputs& inputs : InputSetsToRecord(Optional())) {
        ASSIGN_OR_RETURN(const pb::Result result, io::ReadResult(folder / FolderOf(inputs)));
        const ScoreSheet sheet = SheetOf(result.experiments(0));
        RETURN_IF_ERROR(Widen(sheet, sheets.try_emplace(inputs, sheet).first->second));
      }
    }
    Record record = MakeRecord(Optional(), sheets);
    record.processor = ProcessorModel();
    return platform::WriteFile(FolderIn("BUILD_WORKSPACE_DIRECTORY", ".") / RecordPath(),
                               RecordText(record));
  }

 private:
  static std::vector<std::string> AllInputs(const GuardFlags& flags) {
    std::vector<std::string> names = flags.needs;
    names.insert(names.end(), flags.uses.begin(), flags.uses.end());
    return names;
  }

  static std::string FolderOf(const Inputs& inputs) { return "with " + absl::StrJoin(inputs, " "); }

  fs::path RecordPath() const { return "benchmark/recorded/" + experiment_.name + ".csv"; }

  Inputs Optional() const { return declared_.Present({flags_.uses.begin(), flags_.uses.end()}); }

  // At the smoke size it sees only these optional inputs, so that no other can change a row.
  absl::StatusOr<pb::Result> Run(Inputs inputs) const {
    if (flags_.full) inputs = Optional();
    inputs.insert(flags_.needs.begin(), flags_.needs.end());
    const RunSettings settings = {
        .size = flags_.full ? Size::kFull : Size::kSmoke,
        .data_folder = declared_.Expose(inputs, scratch_ / "inputs"),
        .work = {.jobs = flags_.full || flags_.record ? AvailableCores() : 1,
                 .cache = runner::Cache(scratch_ / "cache")}};
    pb::Result result = StartResult(settings, "test");
    RETURN_IF_ERROR(RunExperiment(experiment_, settings, result));
    const std::string& not_run = result.experiments(0).not_run();
    if (!not_run.empty()) return absl::FailedPreconditionError("Not run: " + not_run);
    return result;
  }

  const GuardFlags& flags_;
  const Experiment& experiment_;
  fs::path scratch_;
  DeclaredInputs declared_;
};

absl::Status RunGuard(const GuardFlags& flags, const std::vector<std::string>& arguments) {
  ASSIGN_OR_RETURN(const Experiment* experiment, FindExperiment(flags.experiment));
  const char* const limited = std::getenv("SYMBENCH_INSTRUCTIONS");
  ASSIGN_OR_RETURN(const InstructionSet* set,
                   FindByName("instruction set", limited != nullptr ? limited : flags.instructions,
                              InstructionSets(), &InstructionSet::name));
  if (limited == nullptr && !set->environment.empty()) return RunAgain(*set, arguments);
  LimitInstructions(*set);

  const fs::path scratch =
      platform::TemporaryBeside(FolderIn("TEST_TMPDIR", fs::temp_directory_path()) / "guard");
  const absl::Cleanup remove_scratch = [&] { fs::remove_all(scratch); };
  const Guard guard(flags, *experiment, scratch);
  if (!flags.sheets.empty()) return guard.WriteSheets(flags.sheets);
  return flags.record ? guard.RecordAnew(arguments) : guard.Check();
}

}  // namespace

int GuardMain(int argc, char** argv) {
  GuardFlags flags;
  CLI::App app("Runs an experiment, and checks its claims and its recorded scores.");
  app.add_option("experiment", flags.experiment)->required();
  app.add_option("--needs", flags.needs, "Inputs that it cannot run without")->delimiter(',');
  app.add_option("--uses", flags.uses, "Inputs that it reads where present")->delimiter(',');
  app.add_flag("--record", flags.record, "Record the scores anew")
      ->excludes(app.add_flag("--full", flags.full, "Run at full size"),
                 app.add_option("--instructions", flags.instructions, "native, avx2 or sse"));
  app.add_option("--sheets", flags.sheets, "Only write the results that --record merges");
  CLI11_PARSE(app, argc, argv);
  runner::SetUpProcess();
  const absl::Status status =
      CatchExceptions([&] { return RunGuard(flags, {argv + 1, argv + argc}); });
  if (!status.ok()) std::cerr << status.message() << "\n";
  return status.ok() ? 0 : 1;
}

}  // namespace symbench::benchmark

int main(int argc, char** argv) { return symbench::benchmark::GuardMain(argc, argv); }
