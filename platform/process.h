// Running other programs. A command is a program, looked up on PATH, and its arguments; no shell
// reads them. Standard error is shared with ours.

#pragma once

#include <sys/resource.h>
#include <sys/types.h>

#include <chrono>
#include <csignal>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace symbench::platform {

// Runs a command to its end, and gives its exit status, or 128 plus the signal that killed it.
// `usage` gets its CPU time and its peak of memory.
absl::StatusOr<int> RunProcess(const std::vector<std::string>& command, rusage* usage = nullptr);

// A running program that is sent lines and answers in lines. It and all that it has started are
// killed when this object or this process ends, however that happens.
class Process {
 public:
  static constexpr size_t kMaxLineBytes = 16'000'000;

  static absl::StatusOr<std::unique_ptr<Process>> Start(const std::vector<std::string>& command);
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  // Sends a short line and gives the next one that is not blank, without its ending. An error says
  // how the program ended, or that it ran out of time.
  absl::StatusOr<std::string> Ask(std::string_view line, double limit_s);

  // Closes its input and waits up to `limit_s` for it to exit. Says how it ended.
  std::string Finish(double limit_s);

 private:
  // One end of a pipe.
  struct End {
    int descriptor = -1;
    void Close();
  };

  Process() = default;

  // Adds whatever the program writes next to `unread_`. False if the deadline comes first.
  absl::StatusOr<bool> Read(std::chrono::steady_clock::time_point deadline);

  pid_t pid_ = 0;
  End input_;
  End output_;
  End lifeline_;
  std::string unread_;
};

// While it lives, this thread's writes to a closed pipe fail with EPIPE and do not end the process.
// How the process handles SIGPIPE stays as it is.
class PipeSignalBlock {
 public:
  PipeSignalBlock();
  ~PipeSignalBlock();
  PipeSignalBlock(const PipeSignalBlock&) = delete;
  PipeSignalBlock& operator=(const PipeSignalBlock&) = delete;

 private:
  sigset_t before_{};
};

}  // namespace symbench::platform
