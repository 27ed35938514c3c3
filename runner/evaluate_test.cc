#include "runner/evaluate.h"

#include <atomic>
#include <fstream>

#include "core/status_matchers.h"
#include "metrics/wf1.h"
#include "platform/scratch_folder.h"

namespace symbench::runner {
namespace {

namespace fs = std::filesystem;

constexpr int kImages = 12;

// Image i is flat grey at levels[i], and its axis is vertical at xs[i].
class Flats : public datasets::Dataset {
 public:
  Flats()
      : datasets::Dataset({.name = "flats", .items = datasets::NumberedItems("flat", kImages)}) {
    for (int i = 0; i < kImages; ++i) {
      levels.push_back(20 + i);
      xs.push_back(25);
    }
  }

  absl::StatusOr<datasets::Sample> Load(int i) const override {
    return datasets::Sample{io::Image(cv::Mat1b(40, 60, levels[i])),
                            {.size = {60, 40}, .axes = {{{{xs[i], 0}, {xs[i], 39}}}}}};
  }

  std::vector<uint8_t> levels;
  std::vector<double> xs;
};

// Marks the column whose number is the image's grey level.
class Counting : public Detector {
 public:
  absl::StatusOr<Prediction> Detect(const Query& query) const override {
    if (query.name == fails_on) return absl::InternalError("killed");
    ++calls;
    cv::Mat1f map(query.size, 0.1F / 3);
    map.col(query.pixels.at<uint8_t>(0)) = 1;
    return Prediction{.map = map};
  }

  absl::StatusOr<std::string> Fingerprint(const Query& query) const override {
    if (query.fold == declined_fold) return absl::OutOfRangeError("seen in training");
    return weights;
  }

  mutable std::atomic<int> calls = 0;
  std::string weights = "a";
  std::string fails_on;
  int declined_fold = -1;
};

class CountingMetric : public metrics::Metric {
 public:
  std::string Id() const override { return inner->Id(); }
  absl::StatusOr<std::vector<double>> Tally(const Prediction& prediction,
                                            const Truth& truth) const override {
    ++calls;
    return inner->Tally(prediction, truth);
  }
  metrics::Scores Summarise(std::span<const metrics::ImageTally> tallies) const override {
    return inner->Summarise(tallies);
  }

  std::unique_ptr<metrics::Metric> inner = metrics::MakeWf1();
  mutable std::atomic<int> calls = 0;
};

class EvaluateTest : public testing::Test {
 protected:
  std::vector<double> Wf1(const WorkOptions& work) const {
    return Evaluate(method, dataset, {&metric}, work).value().measure("wf1").per_image;
  }

  // How many images a run detects, and how many it scores.
  std::pair<int, int> Work() {
    detector->calls = metric.calls = 0;
    EXPECT_OK(Evaluate(method, dataset, {&metric}, {.jobs = 2, .cache = cache}));
    return {detector->calls, metric.calls};
  }

  platform::ScratchFolder folder;
  Cache cache{folder.path()};
  std::shared_ptr<Flats> dataset = std::make_shared<Flats>();
  std::shared_ptr<Counting> detector = std::make_shared<Counting>();
  Method method{{.name = "counting"}, "v1", detector, 10};
  CountingMetric metric;
};

TEST_F(EvaluateTest, ThreadsAndTheCacheNeverChangeAScore) {
  const std::vector<double> plain = Wf1({});
  EXPECT_GT(plain[5], plain[11]);
  EXPECT_EQ(Wf1({.jobs = 3, .cache = cache}), plain);
  EXPECT_EQ(Wf1({.jobs = 1, .cache = cache}), plain);
}

TEST_F(EvaluateTest, ExactlyWhatDependsOnAChangeIsComputedAgain) {
  EXPECT_EQ(Work(), std::pair(kImages, kImages));
  EXPECT_EQ(Work(), std::pair(0, 0));
  dataset->levels[3] = 50;
  EXPECT_EQ(Work(), std::pair(1, 1));
  dataset->xs[4] += 0.001;
  EXPECT_EQ(Work(), std::pair(0, 1));
  metric.inner = metrics::MakeWf1({.top_weight = 2});
  EXPECT_EQ(Work(), std::pair(0, kImages));
  detector->weights = "b";
  EXPECT_EQ(Work(), std::pair(kImages, kImages));
  method.version = "v1 option=2";
  EXPECT_EQ(Work(), std::pair(kImages, kImages));
}

TEST_F(EvaluateTest, AnInterruptedRunResumesWithAnotherNumberOfThreads) {
  const std::vector<double> unbroken = Wf1({});
  detector->fails_on = "flat_0007";
  EXPECT_THAT(Evaluate(method, dataset, {&metric}, {.cache = cache}),
              FailsWith("flat_0007", "killed"));
  detector->fails_on.clear();
  EXPECT_EQ(Work(), std::pair(5, 5));
  EXPECT_EQ(Wf1({.cache = cache}), unbroken);
}

TEST_F(EvaluateTest, ADamagedEntryIsNeverRead) {
  const std::vector<double> sound = Wf1({.cache = cache});
  for (int i = 0; const auto& entry : fs::recursive_directory_iterator(folder.path())) {
    if (!entry.is_regular_file()) continue;
    if (i++ % 2 == 0) {
      fs::resize_file(entry, entry.file_size() / 2);
    } else {
      std::fstream(entry.path()).seekp(-7, std::ios::end) << "??";
    }
  }
  EXPECT_EQ(Work(), std::pair(kImages, kImages));
  EXPECT_EQ(Wf1({.cache = cache}), sound);
}

TEST_F(EvaluateTest, ACacheThatCannotBeWrittenCostsOnlyTime) {
  EXPECT_EQ(Wf1({.cache = Cache(folder.Write("a file", "") / "cache")}), Wf1({}));
}

TEST_F(EvaluateTest, DeclinedImagesAreLeftOutAndCounted) {
  detector->declined_fold = 0;
  ASSERT_OK_AND_ASSIGN(const Evaluation evaluation, Evaluate(method, dataset, {&metric}, {}));
  EXPECT_EQ(Summary(evaluation, "wf1").n, 9);
  EXPECT_THAT(evaluation.notes, testing::Contains(testing::HasSubstr("3 of 12")));
}

TEST_F(EvaluateTest, APairedIntervalSeesASmallSteadyGainAndNoneBetweenEquals) {
  ASSERT_OK_AND_ASSIGN(const Evaluation a, Evaluate(method, dataset, {&metric}, {}));
  Evaluation b = a;
  for (double& score : b.measures.back().per_image) score += 0.01;
  ASSERT_LT(Summary(b, "wf1").low, Summary(a, "wf1").high);
  EXPECT_GT(PairedDifference(b, a, "wf1").low, 0);
  EXPECT_EQ(PairedDifference(a, b, "wf1").value, -PairedDifference(b, a, "wf1").value);
  EXPECT_EQ(PairedDifference(a, a, "wf1").low, 0);
  EXPECT_EQ(PairedDifference(a, a, "wf1").high, 0);
}

TEST_F(EvaluateTest, AComparisonUsesTheImagesThatBothHave) {
  ASSERT_OK_AND_ASSIGN(const Evaluation all, Evaluate(method, dataset, {&metric}, {}));
  ASSERT_OK_AND_ASSIGN(const Evaluation some,
                       Evaluate(method, datasets::Select(dataset, {11, 2, 5}), {&metric}, {}));
  const Estimate difference = PairedDifference(all, some, "wf1");
  EXPECT_EQ(difference.n, 3);
  EXPECT_EQ(difference.value, 0);
}

}  // namespace
}  // namespace symbench::runner
