#include "platform/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <thread>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "core/status_macros.h"

namespace symbench::platform {
namespace {

using Clock = std::chrono::steady_clock;

// Runs its arguments beside a watcher, which kills their process group once descriptor 3 closes.
constexpr char kWatched[] = R"({ read -r _ <&3; kill -9 0; } >/dev/null 2>&1 & exec "$@" 3<&-)";

sigset_t PipeSignal() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGPIPE);
  return signals;
}

Clock::time_point After(double seconds) {
  return Clock::now() + std::chrono::microseconds(static_cast<int64_t>(1e6 * seconds));
}

// Each of `descriptors` is one of ours and the number that the child knows it by.
absl::StatusOr<pid_t> Spawn(std::vector<std::string> command, int flags,
                            const std::vector<std::pair<int, int>>& descriptors) {
  std::vector<char*> words(command.size() + 1);
  std::ranges::transform(command, words.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const auto& [from, to] : descriptors) posix_spawn_file_actions_adddup2(&actions, from, to);
  const sigset_t ignored_here = PipeSignal();
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &ignored_here);
  posix_spawnattr_setflags(&attributes, static_cast<int16_t>(flags | POSIX_SPAWN_SETSIGDEF));
  pid_t pid = 0;
  const int error = posix_spawnp(&pid, words[0], &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return absl::ErrnoToStatus(error, "cannot start " + command[0]);
  return pid;
}

}  // namespace

absl::StatusOr<int> RunProcess(const std::vector<std::string>& command, rusage* usage) {
  ASSIGN_OR_RETURN(const pid_t pid, Spawn(command, 0, {}));
  int status = 0;
  if (wait4(pid, &status, 0, usage) != pid) return absl::ErrnoToStatus(errno, "lost " + command[0]);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void Process::End::Close() {
  if (descriptor >= 0) close(std::exchange(descriptor, -1));
}

absl::StatusOr<std::unique_ptr<Process>> Process::Start(const std::vector<std::string>& command) {
  std::unique_ptr<Process> process(new Process);
  std::vector<std::pair<int, int>> theirs;
  for (const auto& [ours, number] :
       {std::pair(&process->input_, 0), std::pair(&process->output_, 1),
        std::pair(&process->lifeline_, 3)}) {
    std::array<int, 2> ends{-1, -1};
    if (pipe2(ends.data(), O_CLOEXEC) == 0 && number == 1) std::swap(ends[0], ends[1]);
    theirs.emplace_back(ends[0], number);  // Spawn refuses -1.
    ours->descriptor = ends[1];
  }
  fcntl(process->input_.descriptor, F_SETFL, O_NONBLOCK);
  std::vector<std::string> watched = {"/bin/sh", "-c", kWatched, "symbench"};
  watched.insert(watched.end(), command.begin(), command.end());
  const absl::StatusOr<pid_t> pid = Spawn(watched, POSIX_SPAWN_SETPGROUP, theirs);
  for (const auto& [descriptor, number] : theirs) close(descriptor);
  ASSIGN_OR_RETURN(process->pid_, pid);
  return process;
}

Process::~Process() {
  if (pid_ > 0) {
    kill(-pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
  }
  for (End* end : {&input_, &output_, &lifeline_}) end->Close();
}

absl::StatusOr<std::string> Process::Ask(std::string_view line, double limit_s) {
  const Clock::time_point deadline = After(limit_s);
  const std::string sent = absl::StrCat(line, "\n");
  // If it has ended, what it wrote or how it ended says more than the failed write.
  if (const PipeSignalBlock block;
      write(input_.descriptor, sent.data(), sent.size()) < 0 && errno != EPIPE) {
    return absl::AbortedError("it does not read its standard input");
  }
  for (size_t searched = 0;;) {
    if (const size_t end = unread_.find('\n', searched); end != std::string::npos) {
      std::string answer(absl::StripAsciiWhitespace(std::string_view(unread_).substr(0, end)));
      unread_.erase(0, end + 1);
      searched = 0;
      if (!answer.empty()) return answer;
      continue;
    }
    searched = unread_.size();
    if (searched > kMaxLineBytes) {
      return absl::AbortedError(absl::StrCat("it wrote a line of over ", kMaxLineBytes, " bytes"));
    }
    ASSIGN_OR_RETURN(const bool in_time, Read(deadline));
    if (!in_time) return absl::DeadlineExceededError(absl::StrCat("no answer in ", limit_s, " s"));
  }
}

absl::StatusOr<bool> Process::Read(Clock::time_point deadline) {
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
  if (left <= 0) return false;
  pollfd waiting{.fd = output_.descriptor, .events = POLLIN, .revents = 0};
  if (poll(&waiting, 1, static_cast<int>(std::min<int64_t>(left, 60'000))) <= 0) return true;
  std::array<char, 1 << 16> buffer;
  const ssize_t count = read(output_.descriptor, buffer.data(), buffer.size());
  if (count <= 0) return absl::AbortedError(absl::StrCat("it ", Finish(5), " without an answer"));
  unread_.append(buffer.data(), count);
  return true;
}

std::string Process::Finish(double limit_s) {
  input_.Close();
  for (const Clock::time_point deadline = After(limit_s); Clock::now() < deadline;) {
    // It is left unreaped, so that its number still names its group.
    siginfo_t end{};
    if (waitid(P_PID, pid_, &end, WEXITED | WNOHANG | WNOWAIT) == 0 && end.si_pid != 0) {
      if (end.si_code == CLD_EXITED) return absl::StrCat("exited with status ", end.si_status);
      return absl::StrCat("was killed by signal ", end.si_status, " (", strsignal(end.si_status),
                          ")");
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return "closed its standard output";
}

PipeSignalBlock::PipeSignalBlock() {
  const sigset_t pipe = PipeSignal();
  pthread_sigmask(SIG_BLOCK, &pipe, &before_);
}

PipeSignalBlock::~PipeSignalBlock() {
  // A signal that a write raised meanwhile is pending, and would be delivered on unblocking.
  const sigset_t pipe = PipeSignal();
  const timespec no_wait{};
  sigtimedwait(&pipe, nullptr, &no_wait);
  pthread_sigmask(SIG_SETMASK, &before_, nullptr);
}

}  // namespace symbench::platform
