#include "fuzz/coverage.h"

#include <cstdint>

namespace symbench::fuzz {
namespace {

constexpr uintptr_t kSlots = 1 << 20;

// Only the fuzzer reads them, and it has one thread.
bool seen[kSlots];
int edges = 0;
uintptr_t previous = 0;

}  // namespace

int EdgesSeen() { return edges; }

// The compiler calls it at the start of each block.
extern "C" void
__sanitizer_cov_trace_pc() {  // NOLINT(bugprone-reserved-identifier,readability-identifier-naming)
  // From a fixed address, so that a run repeats wherever the program is loaded.
  const uintptr_t block =
      reinterpret_cast<uintptr_t>(__builtin_return_address(0)) - reinterpret_cast<uintptr_t>(seen);
  bool& slot = seen[(block ^ previous) % kSlots];
  edges += !slot;
  slot = true;
  previous = block * 31;
}

}  // namespace symbench::fuzz
