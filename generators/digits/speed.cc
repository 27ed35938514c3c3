// How many digit scenes one core makes in a second, with the material under $SYMBENCH_DATA and
// without any.

#include <cstdlib>

#include "benchmark/benchmark.h"
#include "generators/digits/dataset.h"
#include "opencv2/core/utility.hpp"

namespace symbench {
namespace {

void DigitScenes(benchmark::State& state, const char* data_dir) {
  if (data_dir == nullptr) return state.SkipWithMessage("SYMBENCH_DATA is not set");
  const absl::StatusOr<DigitOptions> options = DigitOptionsFrom(data_dir);
  if (!options.ok()) return state.SkipWithError(options.status().ToString());
  cv::setNumThreads(1);
  uint64_t index = 0;
  for ([[maybe_unused]] const auto step : state) {
    benchmark::DoNotOptimize(MakeDigitScene(*options, 1, index++));
  }
  state.SetItemsProcessed(state.iterations());
}

BENCHMARK_CAPTURE(DigitScenes, drawn_and_marbled, "")->MinTime(2);
BENCHMARK_CAPTURE(DigitScenes, mnist_and_textures, std::getenv("SYMBENCH_DATA"))->MinTime(2);

}  // namespace
}  // namespace symbench

BENCHMARK_MAIN();
