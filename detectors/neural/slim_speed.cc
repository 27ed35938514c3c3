// What the fast path does to each shipped network on PIX2PER's fold 0: its time, and its WF1 beside
// that of LibTorch's plain operators.
//
//   ./bazelw run //detectors/neural:slim_speed -- PIX2PER_FOLDER

#include <cstdio>
#include <ctime>
#include <memory>
#include <string>
#include <vector>

#include "ATen/ops/from_blob.h"
#include "core/status_macros.h"
#include "datasets/pix2per.h"
#include "detectors/neural/inference.h"
#include "detectors/neural/load_engine.h"
#include "detectors/neural/networks.h"
#include "detectors/neural/shipped.h"
#include "metrics/wf1.h"
#include "nn/eager.h"
#include "nn/stored_weights.h"
#include "opencv2/core.hpp"

namespace symbench {
namespace {

class EagerModel : public Model {
 public:
  explicit EagerModel(const Weights& weights)
      : architecture_(weights.record->recipe.architecture),
        layout_(nn::LayoutOf(NetworkOf(architecture_))),
        weights_(nn::MatchWeights(layout_, nn::ViewTensors(weights.file))) {}

  absl::StatusOr<cv::Mat1f> Run(const cv::Mat3f& input, cv::Size size) const override {
    nn::EagerLayers layers(layout_, weights_);
    const nn::Tensor planes =
        at::from_blob(input.data, {1, input.rows, input.cols, 3}).permute({0, 3, 1, 2});
    const nn::Tensor output = NetworkOf(architecture_)(layers, planes.contiguous())[0];
    const nn::Tensor map = Upsample(architecture_, output, size.height, size.width).contiguous();
    return cv::Mat1f(size.height, size.width, map.data_ptr<float>()).clone();
  }

 private:
  Architecture architecture_;
  nn::Layout layout_;
  nn::NamedTensors weights_;
};

// Prints the mean WF1, and the CPU time from pixels to map.
absl::Status Measure(const Model& model, const Recipe& recipe, const Dataset& dataset) {
  std::vector<double> scores, times_ms;
  for (int i = 0; i < dataset.size(); ++i) {
    if (dataset.info().items[i].fold != 0) continue;
    ASSIGN_OR_RETURN(const Sample sample, dataset.Load(i));
    ASSIGN_OR_RETURN(const cv::Mat pixels, sample.picture.Pixels());
    const std::clock_t start = std::clock();
    ASSIGN_OR_RETURN(const cv::Mat1f map, PredictMap(model, recipe, pixels));
    times_ms.push_back(1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    scores.push_back(SumWf1(map, TruthWeights(sample.truth, {})).F1());
  }
  std::printf("  %.6f %6.1f", Mean(scores), Mean(times_ms));
  return absl::OkStatus();
}

absl::Status MeasureAll(const std::string& folder) {
  ASSIGN_OR_RETURN(const DatasetPtr dataset, OpenPix2per(folder));
  ASSIGN_OR_RETURN(const Engine* engine, LoadEngine());
  std::printf("%-17s  %-15s  %-15s  %s\n", "WF1 and ms", "eager", "folded", "folded, bfloat16");
  for (const char* name : {"unet", "dense_perceptron", "resnet50", "pmcnet", "equisym"}) {
    ASSIGN_OR_RETURN(const Weights weights, FindStart(name, 0));
    const Recipe& recipe = weights.record->recipe;
    std::printf("%-17s", name);
    RETURN_IF_ERROR(Measure(EagerModel(weights), recipe, *dataset));
    for (const Precision precision : {Precision::kFloat32, Precision::kBfloat16}) {
      ASSIGN_OR_RETURN(const auto model,
                       engine->Load(recipe.architecture, weights.file, precision));
      RETURN_IF_ERROR(Measure(*model, recipe, *dataset));
    }
    std::printf("\n");
  }
  return absl::OkStatus();
}

}  // namespace
}  // namespace symbench

int main(int argc, char** argv) {
  cv::setNumThreads(1);
  const absl::Status status = argc == 2 ? symbench::MeasureAll(argv[1])
                                        : absl::InvalidArgumentError("give PIX2PER's folder");
  if (!status.ok()) std::fprintf(stderr, "%s\n", std::string(status.message()).c_str());
  return status.ok() ? 0 : 1;
}
