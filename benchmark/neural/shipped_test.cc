// The shipped networks on the PIX2PER images that they never saw.

#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <string>

#include "benchmark/findings.h"
#include "core/status_matchers.h"
#include "datasets/pix2per.h"
#include "metrics/calibrated_wf1.h"
#include "runner/evaluate.h"

namespace symbench {
namespace {

absl::StatusOr<Evaluation> Score(const std::string& detector) {
  ASSIGN_OR_RETURN(const DatasetPtr dataset,
                   OpenPix2per(std::filesystem::path(std::getenv("SYMBENCH_DATA")) / "pix2per"));
  ASSIGN_OR_RETURN(const Candidate candidate, MakeCandidate(detector, {.dataset = dataset}));
  return Evaluate(candidate, dataset, {MakeWf1().get(), MakeCalibratedWf1().get()}, {});
}

TEST(ShippedTest, EachBeatsTheBlindPriorAndUNetReaches033OnAll400) {
  ASSERT_OK_AND_ASSIGN(const Evaluation prior, Score("label_prior"));
  for (const std::string name : {"unet", "dense_perceptron", "resnet50", "pmcnet", "equisym"}) {
    ASSERT_OK_AND_ASSIGN(const Evaluation network, Score(name));
    const Estimate lead = PairedDifference(network, prior, "wf1_calibrated");
    std::cout << name << ": wf1 " << Describe(Summary(network, "wf1")) << "; calibrated "
              << Describe(Summary(network, "wf1_calibrated")) << "; lead " << Describe(lead)
              << "\n";
    EXPECT_GT(lead.low, 0) << name;
    EXPECT_EQ(lead.n, name == "unet" ? 400 : 80);
    if (name != "unet") continue;
    EXPECT_GE(Summary(network, "wf1").value, 0.33);
  }
}

}  // namespace
}  // namespace symbench
