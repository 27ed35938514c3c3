// The CPU time of `gestalt` on the paper's 90 scenes, and how it grows with the primitives.

#include <vector>

#include "benchmark/benchmark.h"
#include "detectors/gestalt/gestalt.h"
#include "generators/clutter/render.h"
#include "generators/clutter/scene.h"
#include "opencv2/core/utility.hpp"

namespace symbench {
namespace {

// All of Detect: primitives, search, heat map, peaks and axes.
void NinetyScenes(benchmark::State& state, const char* source) {
  cv::setNumThreads(1);
  std::vector<Query> queries;
  for (const int clutter : {25, 40, 65}) {
    for (const double tilt_deg : {10, 30, 60}) {
      for (int i = 0; i < 10; ++i) {
        const ClutterScene scene =
            *MakeClutterScene({.clutter = clutter, .tilt_deg = tilt_deg}, 1, queries.size());
        queries.push_back({.pixels = RenderSpots(scene.primitives, scene.truth.size),
                           .size = scene.truth.size,
                           .primitives = scene.primitives});
      }
    }
  }
  const auto detector = GestaltEntry().make({.settings = {{"primitives", source}}});
  for ([[maybe_unused]] const auto step : state) {
    for (const Query& query : queries) benchmark::DoNotOptimize((*detector)->Detect(query));
  }
}

void SearchAmong(benchmark::State& state, const char* pipeline) {
  const ClutterScene scene = *MakeClutterScene(
      {.clutter = static_cast<int>(state.range(0)) - 5, .overlap = Overlap::kKeep}, 1, 0);
  const SearchOptions options{.pipeline = *ParsePipeline(pipeline)};
  for ([[maybe_unused]] const auto step : state)
    benchmark::DoNotOptimize(Search(scene.primitives, options));
}

BENCHMARK_CAPTURE(NinetyScenes, from_primitives, "list")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(NinetyScenes, from_pixels, "picture")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(SearchAmong, flat, "flat")
    ->Arg(45)
    ->Arg(100)
    ->Arg(450)
    ->Arg(1000)
    ->Arg(10'000)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(SearchAmong, deep, "deep")
    ->Arg(100)
    ->Arg(1000)
    ->Arg(10'000)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace symbench

BENCHMARK_MAIN();
