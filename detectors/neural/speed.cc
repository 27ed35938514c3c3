// CPU time and memory for one picture through each network at its published size.
//
//   ./bazelw run //detectors/neural:speed [-- NETWORK...]
//
// "eager" runs LibTorch's operators one by one on planar feature maps, which are the calls that
// PyTorch makes. Each time is the least of two, taken in turn. The weights are random.

#include <sys/resource.h>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <functional>
#include <string>
#include <vector>

#include "ATen/Parallel.h"
#include "ATen/ops/randn.h"
#include "c10/core/GradMode.h"
#include "detectors/neural/networks.h"
#include "nn/eager.h"
#include "nn/folded.h"

namespace symbench {
namespace {

double CpuSeconds(const std::function<void()>& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

void Measure(const std::string& name) {
  const int side = name == "unet" ? 224 : name == "dense_perceptron" ? 513 : 417;
  const nn::Network network = NetworkOf({.network = name});
  nn::Layout layout = nn::LayoutOf(network);
  nn::NamedTensors weights = nn::StartingWeights(layout, 1);
  const nn::FoldedNetwork folded(network, layout, weights);
  const nn::Tensor input = at::randn({1, 3, side, side});
  folded.Run(input);
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);

  // PyTorch expands EquiSym's kernels once, and not for each picture.
  for (auto& [unused, conv] : layout.convs) {
    weights[conv.kernel] = nn::KernelOf(conv, weights);
    conv.tying.reset();
    conv.norm_channels = 1;
    for (const char* part : {"weight", "bias", "running_mean", "running_var"}) {
      if (conv.norm.empty()) break;
      nn::Tensor& values = weights[conv.norm + part];
      values = values.repeat_interleave(conv.conv.channels / values.size(0));
    }
  }
  nn::EagerLayers eager(layout, weights);
  double folded_s = 1e9, eager_s = 1e9;
  for (int round = 0; round < 2; ++round) {
    folded_s = std::min(folded_s, CpuSeconds([&] { folded.Run(input); }));
    eager_s = std::min(eager_s, CpuSeconds([&] { network(eager, input); }));
  }
  std::printf("%-17s %4d %8.2f %8.2f %6.2f %8ld\n", name.c_str(), side, eager_s, folded_s,
              eager_s / folded_s, usage.ru_maxrss / 1024);
  std::fflush(stdout);
}

}  // namespace
}  // namespace symbench

int main(int argc, char** argv) {
  at::set_num_threads(1);
  const c10::NoGradGuard no_gradients;
  std::vector<std::string> names(argv + 1, argv + argc);
  if (names.empty()) names = {"unet", "equisym", "resnet50", "dense_perceptron", "pmcnet"};
  std::printf("network           side  eager s folded s  ratio  peak MB so far\n");
  for (const std::string& name : names) symbench::Measure(name);
}
