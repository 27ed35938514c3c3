#include "tools/library_timing.h"

#include <sys/resource.h>
#include <algorithm>
#include <chrono>
#include <functional>

#include "absl/strings/str_format.h"
#include "core/parallel.h"
#include "core/spot_rendering.h"
#include "core/statistics.h"
#include "core/status_macros.h"
#include "datasets/image_files.h"
#include "detectors/gestalt/gestalt.h"
#include "detectors/networks/engine.h"
#include "detectors/networks/shipped.h"
#include "generators/clutter/scene.h"
#include "generators/digits/dataset.h"
#include "nn/safetensors.h"
#include "runner/external/open_method.h"
#include "runner/find_dataset.h"
#include "runner/predict.h"

namespace symbench::tools {
namespace {

double PeakMemoryMb() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) / 1024;
}

// The minimum over some rounds of the CPU seconds that `work` takes on this thread.
absl::StatusOr<double> CpuSeconds(const std::function<absl::Status()>& work, int rounds = 3) {
  std::vector<double> seconds;
  for (int round = 0; round < rounds; ++round) {
    const double start = runner::ThreadCpuSeconds();
    RETURN_IF_ERROR(work());
    seconds.push_back(runner::ThreadCpuSeconds() - start);
  }
  return std::ranges::min(seconds);
}

absl::StatusOr<std::vector<Query>> NinetyScenes() {
  std::vector<Query> queries;
  for (const int clutter : {25, 40, 65}) {
    for (const double tilt_deg : {10, 30, 60}) {
      for (int i = 0; i < 10; ++i) {
        ASSIGN_OR_RETURN(const generators::ClutterScene scene,
                         generators::MakeClutterScene({.clutter = clutter, .tilt_deg = tilt_deg}, 1,
                                                      queries.size()));
        queries.push_back({.pixels = RenderSpots(scene.primitives, scene.truth.size),
                           .size = scene.truth.size,
                           .primitives = scene.primitives});
      }
    }
  }
  return queries;
}

}  // namespace

absl::Status TimeDetector(const std::string& detector,
                          const std::vector<std::filesystem::path>& inputs, int jobs) {
  ASSIGN_OR_RETURN(const std::vector<datasets::ImageFile> files, datasets::FindImages(inputs));
  if (files.empty()) return absl::NotFoundError("there is no image to time it on");
  if (std::filesystem::is_directory(detector))
    return absl::InvalidArgumentError("a folder has no time");
  ASSIGN_OR_RETURN(const runner::Method method, runner::external::OpenMethod(detector, {}));
  const double idle_mb = PeakMemoryMb();
  std::vector<double> cpu_s(files.size());
  const auto time = [&](int i) -> absl::Status {
    ASSIGN_OR_RETURN(const io::Image image, io::Image::Read(files[i].path));
    ASSIGN_OR_RETURN(const cv::Mat pixels, image.Pixels());
    ASSIGN_OR_RETURN(
        cpu_s[i],
        CpuSeconds(
            [&] {
              return method.detector->Detect({.pixels = pixels, .size = pixels.size()}).status();
            },
            1));
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(time(0));
  const double first_s = cpu_s[0];
  const auto start = std::chrono::steady_clock::now();
  RETURN_IF_ERROR(ParallelFor(static_cast<int>(files.size()), jobs, time));
  const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - start;
  absl::PrintF(
      "%s, %d images: CPU seconds each, mean %.4f, median %.4f, max %.4f, first %.4f; wall %.2f s "
      "with decoding; working memory %.0f MB of %.0f\n",
      detector, files.size(), Mean(cpu_s), Quantile(cpu_s, 0.5), std::ranges::max(cpu_s), first_s,
      wall.count(), PeakMemoryMb() - idle_mb, PeakMemoryMb());
  return absl::OkStatus();
}

absl::Status TimeNetworks() {
  ASSIGN_OR_RETURN(const detectors::networks::Engine* engine, detectors::networks::LoadEngine());
  for (const std::string name : {"unet", "equisym", "resnet50", "dense_perceptron", "pmcnet"}) {
    ASSIGN_OR_RETURN(const learning::Recipe recipe,
                     detectors::networks::FindRecipe(name + "_published"));
    ASSIGN_OR_RETURN(const std::string bytes, engine->RandomWeights(recipe.architecture));
    ASSIGN_OR_RETURN(const nn::TensorFile weights, nn::ParseSafetensors(bytes));
    cv::Mat3f input(recipe.side_px, recipe.side_px);
    cv::randn(input, 0, 1);
    ASSIGN_OR_RETURN(const auto model, engine->Load(recipe.architecture, weights, {}));
    ASSIGN_OR_RETURN(const double seconds,
                     CpuSeconds([&] { return model->Run(input, input.size()).status(); }));
    absl::PrintF("%-17s %4d pixels %6.2f s; peak so far %.0f MB\n", name, recipe.side_px, seconds,
                 PeakMemoryMb());
  }
  return absl::OkStatus();
}

absl::Status TimeGestalt() {
  ASSIGN_OR_RETURN(const std::vector<Query> queries, NinetyScenes());
  for (const char* source : {"list", "picture"}) {
    ASSIGN_OR_RETURN(const auto detector, detectors::gestalt::GestaltEntry().make(
                                              {.settings = {{"primitives", source}}}));
    const auto detect_all = [&] {
      for (const Query& query : queries) RETURN_IF_ERROR(detector->Detect(query).status());
      return absl::OkStatus();
    };
    ASSIGN_OR_RETURN(const double seconds, CpuSeconds(detect_all));
    absl::PrintF("90 scenes, primitives=%-8s %8.3f s\n", source, seconds);
  }
  for (const char* pipeline : {"flat", "deep"}) {
    for (const int primitives : {100, 1000, 10'000}) {
      // The pattern itself has five.
      ASSIGN_OR_RETURN(
          const generators::ClutterScene scene,
          generators::MakeClutterScene(
              {.clutter = primitives - 5, .overlap = generators::Overlap::kKeep}, 1, 0));
      const detectors::gestalt::SearchOptions options = {
          .pipeline = *detectors::gestalt::ParsePipeline(pipeline)};
      ASSIGN_OR_RETURN(const double seconds, CpuSeconds([&] {
                         return detectors::gestalt::Search(scene.primitives, options).status();
                       }));
      absl::PrintF("%s search among %6d primitives %8.4f s\n", pipeline, primitives, seconds);
    }
  }
  return absl::OkStatus();
}

absl::Status TimeDigits() {
  constexpr int kScenes = 1000;
  for (const std::filesystem::path& folder :
       {runner::DefaultDataFolder(), std::filesystem::path()}) {
    ASSIGN_OR_RETURN(const generators::DigitOptions options, generators::DigitOptionsFrom(folder));
    ASSIGN_OR_RETURN(const datasets::DatasetPtr scenes,
                     generators::MakeDigitDataset(options, 1, kScenes));
    const auto make_all = [&] {
      return ParallelFor(kScenes, 1, [&](int i) { return scenes->Load(i).status(); });
    };
    ASSIGN_OR_RETURN(const double seconds, CpuSeconds(make_all));
    absl::PrintF("%s: %.0f scenes a second\n",
                 folder.empty() ? "without data" : "with the data folder", kScenes / seconds);
  }
  return absl::OkStatus();
}

}  // namespace symbench::tools
