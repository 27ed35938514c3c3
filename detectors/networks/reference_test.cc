// The three ports at their published size, against their authors' programs.

#include <cstdlib>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "core/status_matchers.h"
#include "detectors/networks/engine.h"
#include "detectors/networks/probe.h"
#include "detectors/networks/shipped.h"
#include "io/csv.h"
#include "nn/checkpoint_writer.h"
#include "opencv2/core.hpp"
#include "platform/file.h"

namespace symbench::detectors::networks {
namespace {

struct Port {
  std::string network{};
  std::string reference{};  // How the reference files' names begin.
};

std::filesystem::path Reference(const std::string& name) {
  return std::filesystem::path(std::getenv("SYMBENCH_REFERENCE")) / name;
}

// Every tensor of the authors' list, including those that inference has no use for.
absl::StatusOr<std::string> ProbeCheckpoint(const Port& port) {
  ASSIGN_OR_RETURN(
      const io::CsvTable list,
      io::CsvTable::Read(Reference(port.reference + "_tensors.csv"), {"name", "shape"}));
  std::map<std::string, nn::CheckpointTensor> tensors;
  for (int row = 0; row < list.rows(); ++row) {
    const std::string name = list.Text(row, "name");
    nn::CheckpointTensor& tensor = tensors[name];
    for (const auto side : absl::StrSplit(list.Text(row, "shape"), 'x')) {
      if (side != "scalar") tensor.shape.push_back(std::stoll(std::string(side)));
    }
    tensor.values = ProbeValues(name, tensor.shape);
  }
  return nn::WriteCheckpoint(tensors);
}

cv::Mat3f ProbeInput() {
  const std::vector<float> noise = ProbeNoise("input", 3 * 65 * 321);
  const cv::Mat planes = 2 * cv::Mat(noise).reshape(1, 3);
  return cv::Mat(planes.t()).reshape(3, 65);
}

cv::Mat1f ReferenceLogits(const Port& port) {
  const std::string text = *platform::ReadFile(Reference(port.reference + "_probe_logits.csv"));
  cv::Mat1f logits;
  for (const auto cell : absl::StrSplit(text, absl::ByAnyChar(",\r\n"), absl::SkipEmpty())) {
    logits.push_back(std::stof(std::string(cell)));
  }
  return logits.reshape(1, 9);
}

class ReferenceTest : public testing::TestWithParam<Port> {};

// Loading fails if the network asks for a tensor or a shape that is not on the list, and
// networks_test.cc counts its parameters, so that it leaves none out.
TEST_P(ReferenceTest, ACheckpointOfTheAuthorsTensorsGivesTheirLogits) {
  ASSERT_OK_AND_ASSIGN(const std::string checkpoint, ProbeCheckpoint(GetParam()));
  ASSERT_OK_AND_ASSIGN(const learning::Weights weights,
                       learning::ParseWeights("probe", checkpoint));
  ASSERT_OK_AND_ASSIGN(const learning::Recipe recipe,
                       FindRecipe(GetParam().network + "_published"));
  ASSERT_OK_AND_ASSIGN(const Engine* engine, LoadEngine());
  ASSERT_OK_AND_ASSIGN(const auto model, engine->Load(recipe.architecture, weights.file, {}));
  ASSERT_OK_AND_ASSIGN(const cv::Mat1f logits, model->Run(ProbeInput(), {41, 9}));
  const double error = cv::norm(logits, ReferenceLogits(GetParam()), cv::NORM_INF);
  RecordProperty("greatest_error", testing::PrintToString(error));
  EXPECT_LT(error, 1e-3);  // Float rounding over a hundred layers; the logits are of order 1.
}

INSTANTIATE_TEST_SUITE_P(Ports, ReferenceTest,
                         testing::Values(Port{"resnet50", "equisym_plain"},
                                         Port{"equisym", "equisym"}, Port{"pmcnet", "pmcnet"}),
                         [](const auto& test) { return test.param.network; });

}  // namespace
}  // namespace symbench::detectors::networks
