#include "runner/process_setup.h"

#include <malloc.h>
#include <csignal>

#include "io/pixel_budget.h"
#include "opencv2/core/utility.hpp"
#include "opencv2/core/utils/logger.hpp"

namespace symbench::runner {
namespace {

// Every image takes and frees buffers of a few megabytes. By default each goes back to the
// system, and faulting its pages in again costs more than scoring the image.
void KeepFreedMemory() {
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
}

}  // namespace

void SetUpProcess() {
  cv::setNumThreads(1);
  cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_FATAL);
  io::PixelBudget::Install();
  KeepFreedMemory();
  std::signal(SIGPIPE, SIG_IGN);
}

}  // namespace symbench::runner
