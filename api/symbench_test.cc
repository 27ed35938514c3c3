#include "api/symbench.h"

#include <csignal>
#include <limits>
#include <memory>

#include "core/status_matchers.h"
#include "io/result_file.h"
#include "opencv2/core/utility.hpp"
#include "opencv2/core/utils/logger.hpp"
#include "platform/scratch_folder.h"

namespace symbench::api {
namespace {

// Gives the vertical line at a share of the width that a test can change.
class VerticalLine : public Detector {
 public:
  absl::StatusOr<Prediction> Detect(const Query& query) const override {
    const double x = share * query.size.width;
    return Prediction{.axes = {{{{x, 0}, {x, query.size.height - 1.0}}}}};
  }

  double share = 0.5;
};

class ApiTest : public testing::Test {
 protected:
  cv::Mat PixelsOf(int index) const { return *dataset->Load(index)->image.Pixels(); }

  platform::ScratchFolder folder;
  datasets::DatasetPtr dataset = datasets::FixedSample(*api::OpenDataset("mirrored_scenes"), 6);
};

TEST_F(ApiTest, AMethodItsFolderAndItsPredictionsInMemoryScoreAlike) {
  ASSERT_OK_AND_ASSIGN(const runner::Method loy, OpenDetector("loy"));
  Predictions predictions;
  for (int i = 0; i < dataset->size(); ++i) {
    ASSERT_OK_AND_ASSIGN(predictions[dataset->info().items[i].name], api::Detect(loy, PixelsOf(i)));
  }
  ASSERT_OK(DetectToFolder(loy, runner::InputsOf(dataset), {folder.path()}));
  const auto scores = [&](const auto& source) {
    return api::Score(dataset, source, {.metrics = {"wf1"}})->measure("wf1").per_image;
  };
  EXPECT_GT(Mean(scores(loy)), 0.3);
  EXPECT_THAT(scores(predictions), testing::Pointwise(testing::DoubleEq(), scores(loy)));
  // A folder's maps are rounded to 16 bits.
  EXPECT_THAT(scores(folder.path()), testing::Pointwise(testing::DoubleNear(1e-4), scores(loy)));
}

TEST_F(ApiTest, ACallersDetectorIsNeverAnsweredFromTheCache) {
  const auto line = std::make_shared<VerticalLine>();
  const runner::Method method = WrapDetector({.name = "line"}, line);
  const Options options = {.work = {.cache = runner::Cache(folder.path())}};
  const auto score = [&] {
    return runner::Summary(*api::Score(dataset, method, {{"wf1"}}, options), "wf1").value;
  };
  EXPECT_GT(score(), 0);
  line->share = 2;
  EXPECT_EQ(score(), 0);
}

TEST_F(ApiTest, WhatACallerGetsWrongIsNamed) {
  const auto line = std::make_shared<VerticalLine>();
  const runner::Method method = WrapDetector({.name = "line"}, line);
  EXPECT_THAT(api::Detect(method, cv::Mat()), FailsWith("number of pixels is 0"));
  EXPECT_THAT(api::Detect(method, cv::Mat1f(4, 4, 0.0F)), FailsWith("CV_32FC1"));
  EXPECT_THAT(api::Detect(method, folder / "absent.png"), FailsWith("absent.png"));
  line->share = std::numeric_limits<double>::quiet_NaN();
  EXPECT_THAT(api::Detect(method, PixelsOf(0)), FailsWith("line", "x is nan"));
  EXPECT_THAT(OpenDetector("lox"), FailsWith("'loy'"));

  Predictions predictions;
  const std::string first = dataset->info().items[0].name;
  EXPECT_THAT(api::Score(dataset, predictions), FailsWith("no prediction for", first));
  for (const datasets::Item& item : dataset->info().items) predictions[item.name];
  predictions[first].map = cv::Mat1f(3, 2, 0.0F);
  EXPECT_THAT(api::Score(dataset, predictions), FailsWith(first, "2x3", "320x256"));
  predictions["stranger"];
  EXPECT_THAT(api::Score(dataset, predictions), FailsWith("no image 'stranger'"));
}

TEST_F(ApiTest, NoCallChangesASettingOfTheProcess) {
  cv::setNumThreads(3);
  cv::Mat::setDefaultAllocator(cv::Mat::getStdAllocator());
  cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_WARNING);
  std::signal(SIGPIPE, SIG_DFL);

  ASSERT_OK(io::WriteImage(folder / "a.jpg", PixelsOf(0)));
  ASSERT_OK_AND_ASSIGN(const runner::Method network, OpenDetector("mirror_match_fast"));
  ASSERT_OK(api::Detect(network, folder / "a.jpg"));
  // A program that ends at once leaves a closed pipe to write to.
  ASSERT_OK_AND_ASSIGN(
      const runner::Comparison comparison,
      PrepareComparison(dataset, {.detectors = {"/bin/true"}, .methods = {network}}));
  ASSERT_OK_AND_ASSIGN(const ComparisonResult compared, Compare(comparison, folder / "out"));
  EXPECT_THAT(compared.failures, FailsWith("true is not ranked"));
  EXPECT_EQ(io::ReadResult(folder / "out")->experiments(0).tables(0).rows(0).label(),
            "mirror_match_fast");

  EXPECT_EQ(cv::getNumThreads(), 3);
  EXPECT_EQ(cv::Mat::getDefaultAllocator(), cv::Mat::getStdAllocator());
  EXPECT_EQ(cv::utils::logging::getLogLevel(), cv::utils::logging::LOG_LEVEL_WARNING);
  EXPECT_EQ(std::signal(SIGPIPE, SIG_DFL), SIG_DFL);
}

TEST_F(ApiTest, OpenCvsThreadsChangeNoPrediction) {
  for (const char* name :
       {"loy", "wavelet_sym", "cicconet", "gestalt", "unet", "mirror_match_fast"}) {
    ASSERT_OK_AND_ASSIGN(const runner::Method method, OpenDetector(name));
    cv::setNumThreads(1);
    ASSERT_OK_AND_ASSIGN(const Prediction alone, api::Detect(method, PixelsOf(0)));
    cv::setNumThreads(4);
    ASSERT_OK_AND_ASSIGN(const Prediction shared, api::Detect(method, PixelsOf(0)));
    EXPECT_EQ(alone.axes, shared.axes) << name;
    EXPECT_EQ(cv::norm(alone.map, shared.map), 0) << name;
  }
}

TEST_F(ApiTest, WithoutAGpuEveryNetworkSaysWhatCudaNeeds) {
  const Options on_gpu = {.work = {.device = Device::kCuda}};
  for (const char* name : {"unet", "mirror_match_fast"}) {
    ASSERT_OK_AND_ASSIGN(const runner::Method method, OpenDetector(name, {}, on_gpu));
    EXPECT_NE(method.version, OpenDetector(name)->version);
    const absl::StatusOr<Prediction> found = api::Detect(method, PixelsOf(0), on_gpu);
    if (found.ok()) GTEST_SKIP() << "this machine has a GPU";
    EXPECT_THAT(found, FailsWith("SYMBENCH_CUDA=1"));
  }
}

}  // namespace
}  // namespace symbench::api
