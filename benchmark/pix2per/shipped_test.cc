// The shipped networks on the PIX2PER images that they never saw. Those on a frozen backbone are
// too slow for this, and mirror_match_lead guards them.

#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <string>

#include "core/status_matchers.h"
#include "datasets/pix2per.h"
#include "metrics/calibrated_wf1.h"
#include "runner/evaluate.h"
#include "runner/result_builders.h"

namespace symbench::benchmark {
namespace {

absl::StatusOr<runner::Evaluation> Score(const std::string& detector) {
  ASSIGN_OR_RETURN(
      const datasets::DatasetPtr dataset,
      datasets::OpenPix2per(std::filesystem::path(std::getenv("SYMBENCH_DATA")) / "pix2per"));
  ASSIGN_OR_RETURN(const runner::Method method, runner::MakeMethod(detector, {.dataset = dataset}));
  return runner::Evaluate(method, dataset,
                          {metrics::MakeWf1().get(), metrics::MakeCalibratedWf1().get()}, {});
}

TEST(ShippedTest, EachBeatsTheBlindPriorAndUNetReaches033OnAll400) {
  ASSERT_OK_AND_ASSIGN(const runner::Evaluation prior, Score("label_prior"));
  for (const std::string name : {"unet", "equisym"}) {
    ASSERT_OK_AND_ASSIGN(const runner::Evaluation network, Score(name));
    const Estimate lead = runner::PairedDifference(network, prior, "wf1_calibrated");
    std::cout << name << ": wf1 " << runner::Describe(runner::Summary(network, "wf1"))
              << "; calibrated " << runner::Describe(runner::Summary(network, "wf1_calibrated"))
              << "; lead " << runner::Describe(lead) << "\n";
    EXPECT_GT(lead.low, 0) << name;
    EXPECT_EQ(lead.n, name == "unet" ? 400 : 80);
    if (name != "unet") continue;
    EXPECT_GE(runner::Summary(network, "wf1").value, 0.33);
  }
}

}  // namespace
}  // namespace symbench::benchmark
