// symbench as a library: opens a data set, detects, scores, and ranks two detectors.
//
//   ./bazelw run //examples:library

#include <iostream>

#include "api/symbench.h"
#include "core/status_macros.h"

namespace {

namespace api = symbench::api;

absl::Status Run() {
  ASSIGN_OR_RETURN(const auto scenes, api::OpenDataset("mirrored_scenes"));
  const auto dataset = symbench::datasets::FixedSample(scenes, 20);
  ASSIGN_OR_RETURN(const auto detector, api::OpenDetector("mirror_match_fast"));

  api::Predictions predictions;
  for (int i = 0; i < dataset->size(); ++i) {
    ASSIGN_OR_RETURN(const auto sample, dataset->Load(i));
    ASSIGN_OR_RETURN(const cv::Mat pixels, sample.image.Pixels());
    ASSIGN_OR_RETURN(predictions[dataset->info().items[i].name], api::Detect(detector, pixels));
  }
  ASSIGN_OR_RETURN(const auto scores, api::Score(dataset, predictions, {.metrics = {"wf1"}}));
  std::cout << "WF1 " << symbench::runner::Summary(scores, "wf1").value << "\n";

  ASSIGN_OR_RETURN(const auto comparison,
                   api::PrepareComparison(dataset, {.detectors = {"loy"}, .methods = {detector}}));
  ASSIGN_OR_RETURN(const auto compared, api::Compare(comparison));
  for (const auto& row : compared.result.experiments(0).tables(0).rows()) {
    std::cout << row.cells(0).text() << ". " << row.label() << "\n";
  }
  return compared.failures;
}

}  // namespace

int main() {
  const absl::Status status = Run();
  if (!status.ok()) std::cerr << status.message() << "\n";
  return status.ok() ? 0 : 1;
}
