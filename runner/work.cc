#include "runner/work.h"

#include <unistd.h>

#include <chrono>
#include <indicators/progress_bar.hpp>
#include <iostream>
#include <mutex>

#include "absl/strings/str_cat.h"
#include "core/parallel.h"
#include "core/random.h"

namespace symbench::runner {

bool Shard::Has(std::string_view image) const {
  return Random(0, image).Integer(1, count) == number;
}

absl::Status ForEachItem(const std::string& label, int count, const WorkOptions& work,
                         const std::function<absl::Status(int)>& body) {
  if (work.shard) return absl::CancelledError(label + " is left to the merge");
  const bool terminal = isatty(STDERR_FILENO) != 0;

  namespace option = indicators::option;
  using Clock = std::chrono::steady_clock;
  indicators::ProgressBar bar{option::BarWidth{20}, option::PrefixText{label + " "},
                              option::MaxProgress{count + 1}, option::Stream{std::cerr}};
  std::mutex mutex;
  int done = 0;
  // A log gets a line now and then, in place of the bar.
  const std::chrono::milliseconds period(terminal ? 200 : 10'000);
  auto next_drawing = Clock::now() + period;
  absl::Status status = ParallelFor(count, work.jobs, [&](int index) {
    absl::Status item = body(index);
    const std::scoped_lock lock(mutex);
    ++done;
    if (Clock::now() < next_drawing) return item;
    next_drawing = Clock::now() + period;
    if (terminal) {
      bar.set_option(option::PostfixText{absl::StrCat(done, "/", count)});
      bar.set_progress(done);
    } else {
      std::cerr << absl::StrCat("symbench: ", label, ": ", done, " of ", count, "\n");
    }
    return item;
  });
  if (terminal) std::cerr << "\r\x1B[2K" << std::flush;
  return status;
}

}  // namespace symbench::runner
