#include "runner/slurm.h"

#include <chrono>
#include <iostream>
#include <thread>
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "core/status_macros.h"
#include "platform/environment.h"
#include "platform/file.h"
#include "platform/hub.h"
#include "platform/process.h"

namespace symbench::runner {
namespace {

namespace fs = std::filesystem;

// An NFS client may remember for a minute that a file was absent.
constexpr int kMaxReceiptDelayS = 90;

// A job's own files: the copy of the program, the batch script, and the number of its last array.
fs::path JobFolder(const Job& job, const SlurmOptions& options) {
  return fs::absolute(options.logs) /
         absl::StrCat("job-", job.identity.substr(0, 16), "-", job.shards);
}

absl::StatusOr<int> RunInto(const fs::path& output, std::vector<std::string> command) {
  command.insert(command.begin(), {"sh", "-c", R"(exec "$@" >"$0")", output});
  return platform::RunProcess(command);
}

// The first line of sbatch's output is the number, perhaps followed by a cluster's name.
std::string RecordedArray(const fs::path& folder) {
  const std::string text = platform::ReadFile(folder / "array").value_or("");
  return text.substr(0, text.find_first_not_of("0123456789"));
}

bool IsQueued(const fs::path& folder, const std::string& array) {
  // Asked for one job that it has forgotten, squeue would fail.
  return RunInto(folder / "queue", {"squeue", "--noheader", "--format=,%F,"}).ok() &&
         absl::StrContains(platform::ReadFile(folder / "queue").value_or(""), "," + array + ",");
}

// The script, and the command that it runs.
absl::StatusOr<std::vector<std::string>> PrepareTask(const fs::path& folder,
                                                     const SlurmOptions& options) {
  // The task comes as the script's arguments, so nothing of the user's needs quoting.
  RETURN_IF_ERROR(platform::WriteFile(
      folder / "task.sh",
      absl::StrCat("#!/bin/sh\nexport ", kShardVariable,
                   "=\"$SLURM_ARRAY_TASK_ID\"\ncd \"$1\" && shift && exec \"$@\"\n")));
  const fs::path program = folder / "bin/symbench";
  RETURN_IF_ERROR(platform::WriteFile(program, options.program));
  fs::permissions(program, fs::perms::owner_exec, fs::perm_options::add);
  // An installed program looks for its libraries beside it.
  std::error_code exists;
  fs::create_directory_symlink(platform::EnvironmentFile("lib"), folder / "lib", exists);

  // A site may pass no variable on, by SBATCH_EXPORT=NONE.
  std::vector<std::string> task = {folder / "task.sh", fs::current_path(), "/usr/bin/env",
                                   "SYMBENCH_HOME=" + platform::HomeFolder().string(),
                                   "HF_HUB_CACHE=" + platform::HubCacheFolder().string()};
  for (const char* name : {"SYMBENCH_DATA", "HOME", "PATH", "LD_LIBRARY_PATH", "PYTHONPATH"}) {
    if (const std::string value = platform::Variable(name); !value.empty())
      task.push_back(absl::StrCat(name, "=", value));
  }
  // env would take a path with an equals sign for a variable.
  task.insert(task.end(), {"/bin/sh", "-c", R"(exec "$0" "$@")", program});
  task.insert(task.end(), options.arguments.begin(), options.arguments.end());
  return task;
}

// Such as "%8", or empty.
std::string Throttle(const std::vector<std::string>& flags) {
  std::string array = platform::Variable("SBATCH_ARRAY_INX");
  for (size_t i = 0; i < flags.size(); ++i) {
    if (!flags[i].starts_with("--array") && !flags[i].starts_with("-a")) continue;
    array = flags[(flags[i] == "--array" || flags[i] == "-a") && i + 1 < flags.size() ? i + 1 : i];
  }
  return array.substr(std::min(array.find('%'), array.size()));
}

// True if every task succeeded.
absl::StatusOr<bool> SubmitAndWait(const fs::path& folder, const SlurmOptions& options,
                                   const std::vector<int>& numbers) {
  ASSIGN_OR_RETURN(const std::vector<std::string> task, PrepareTask(folder, options));
  const std::string array = absl::StrJoin(numbers, ",");
  std::vector<std::string> command = {
      "sbatch", "--wait", "--parsable", "--job-name=symbench",
      absl::StrCat("--output=", absl::StrReplaceAll(folder.parent_path().string(), {{"%", "%%"}}),
                   "/%A_%a.log")};
  command.insert(command.end(), options.sbatch_flags.begin(), options.sbatch_flags.end());
  command.push_back(absl::StrCat("--array=", array, Throttle(options.sbatch_flags)));
  command.insert(command.end(), task.begin(), task.end());
  std::cout << "Submitting shards " << array << "\n" << std::flush;
  // sbatch itself records the number, whenever this process is stopped.
  ASSIGN_OR_RETURN(const int status, RunInto(folder / "array", command));
  constexpr int kNoSuchProgram = 127;
  if (status == kNoSuchProgram && RecordedArray(folder).empty())
    return absl::NotFoundError("cannot start sbatch");
  return status == 0;
}

absl::Status Submit(const Job& job, const SlurmOptions& options, std::vector<int> numbers) {
  const fs::path folder = JobFolder(job, options);
  if (const std::string array = RecordedArray(folder); !array.empty() && IsQueued(folder, array)) {
    std::cout << "Waiting for job " << array << ", which is still in the queue\n" << std::flush;
    for (int pause_s = 1; IsQueued(folder, array); pause_s = std::min(2 * pause_s, 30))
      std::this_thread::sleep_for(std::chrono::seconds(pause_s));
    numbers = MissingShards(job);
  }
  if (!numbers.empty()) {
    ASSIGN_OR_RETURN(const bool succeeded, SubmitAndWait(folder, options, numbers));
    if (!succeeded) {
      std::cerr << "symbench: sbatch or a task failed; each task's output is in "
                << options.logs.string() << "\n";
      return absl::OkStatus();
    }
    for (int waited_s = 0; waited_s < kMaxReceiptDelayS && !MissingShards(job).empty(); ++waited_s)
      std::this_thread::sleep_for(std::chrono::seconds(1));
  }
  std::error_code ignored;
  fs::remove_all(folder, ignored);
  return absl::OkStatus();
}

}  // namespace

Executor SlurmExecutor(const Job& job, SlurmOptions options) {
  return std::bind_front(Submit, job, std::move(options));
}

}  // namespace symbench::runner
