// Times one detector on pictures, decoding excluded. The first picture is detected once beforehand,
// so that loading weights is timed apart.
//
//   ./bazelw run //detectors/speed -- DETECTOR THREADS /path/to/PICTURE...

#include <sys/resource.h>

#include <algorithm>
#include <ctime>
#include <iostream>
#include <memory>
#include <span>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "core/parallel.h"
#include "core/statistics.h"
#include "core/status_macros.h"
#include "detectors/registry.h"
#include "io/picture.h"
#include "opencv2/core/utility.hpp"

namespace symbench {
namespace {

double Seconds(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return now.tv_sec + 1e-9 * now.tv_nsec;
}

double PeakMemoryMb() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss / 1024.0;
}

absl::Status Time(const DetectorEntry& entry, int threads, std::span<char*> paths) {
  ASSIGN_OR_RETURN(const std::unique_ptr<Detector> detector, entry.make({}));
  const double idle_mb = PeakMemoryMb();
  std::vector<double> cpu_s(paths.size());
  const auto time = [&](int i) -> absl::Status {
    ASSIGN_OR_RETURN(const Picture picture, Picture::Read(paths[i]));
    ASSIGN_OR_RETURN(const cv::Mat pixels, picture.Pixels());
    const double before_s = Seconds(CLOCK_THREAD_CPUTIME_ID);
    RETURN_IF_ERROR(detector->Detect({.pixels = pixels, .size = pixels.size()}).status());
    cpu_s[i] = Seconds(CLOCK_THREAD_CPUTIME_ID) - before_s;
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(time(0));
  const double first_s = cpu_s[0];
  const double start_s = Seconds(CLOCK_MONOTONIC);
  RETURN_IF_ERROR(ParallelFor(paths.size(), threads, time));
  absl::PrintF(
      "%s, %d pictures: CPU seconds each, mean %.4f, median %.4f, most %.4f, first %.4f; wall %.2f "
      "s with "
      "decoding; working memory %.0f MB of %.0f\n",
      entry.info.name, paths.size(), Mean(cpu_s), Quantile(cpu_s, 0.5), std::ranges::max(cpu_s),
      first_s, Seconds(CLOCK_MONOTONIC) - start_s, PeakMemoryMb() - idle_mb, PeakMemoryMb());
  return absl::OkStatus();
}

absl::Status Run(std::span<char*> arguments) {
  int threads = 0;
  if (arguments.size() > 3 && absl::SimpleAtoi(arguments[2], &threads) && threads > 0) {
    ASSIGN_OR_RETURN(const DetectorEntry* entry, FindDetector(arguments[1]));
    return Time(*entry, threads, arguments.subspan(3));
  }
  return absl::InvalidArgumentError("usage: speed DETECTOR THREADS PICTURE...");
}

}  // namespace
}  // namespace symbench

int main(int argc, char** argv) {
  cv::setNumThreads(1);
  const absl::Status status = symbench::Run({argv, argv + argc});
  if (!status.ok()) std::cerr << status.message() << "\n";
  return status.ok() ? 0 : 1;
}
