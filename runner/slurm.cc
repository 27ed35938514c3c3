#include "runner/slurm.h"

#include <iostream>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "core/status_macros.h"
#include "platform/file.h"
#include "platform/process.h"

namespace symbench::runner {
namespace {

absl::Status Submit(const SlurmOptions& options, const std::vector<int>& numbers) {
  const std::filesystem::path logs = std::filesystem::absolute(options.logs);
  // The task comes as the script's arguments, so nothing of the user's needs quoting.
  const std::string script = logs / "task.sh";
  RETURN_IF_ERROR(
      platform::WriteFile(script, absl::StrCat("#!/bin/sh\nexport ", kShardVariable,
                                               "=\"$SLURM_ARRAY_TASK_ID\"\nexec \"$@\"\n")));
  const std::string array = absl::StrJoin(numbers, ",");
  std::vector<std::string> command = {
      "sbatch", "--wait", "--job-name=symbench",
      absl::StrCat("--output=", absl::StrReplaceAll(logs.string(), {{"%", "%%"}}), "/%A_%a.log")};
  command.insert(command.end(), options.sbatch_flags.begin(), options.sbatch_flags.end());
  command.insert(command.end(), {"--array=" + array, script});
  command.insert(command.end(), options.task.begin(), options.task.end());
  std::cout << "Submitting shards " << array << "\n" << std::flush;
  ASSIGN_OR_RETURN(const int status, platform::RunProcess(command));
  if (status != 0) {
    std::cerr << "symbench: sbatch or a task failed; each task's output is in "
              << options.logs.string() << "\n";
  }
  return absl::OkStatus();
}

}  // namespace

Executor SlurmExecutor(SlurmOptions options) { return std::bind_front(Submit, std::move(options)); }

}  // namespace symbench::runner
