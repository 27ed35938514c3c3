#include "runner/leads.h"

#include "core/random.h"
#include "gtest/gtest.h"

namespace symbench::runner {
namespace {

class Names : public datasets::Dataset {
 public:
  explicit Names(int count)
      : datasets::Dataset({.items = datasets::NumberedItems("image", count)}) {}
  absl::StatusOr<datasets::Sample> Load(int) const override {
    return absl::UnimplementedError("only names");
  }
};

// Equally good detectors on images that differ in difficulty.
std::vector<Evaluation> Equals(int detectors, int images, uint64_t seed) {
  std::vector<Evaluation> all(
      detectors, {.dataset = std::make_shared<Names>(images), .measures = {{"score"}}});
  Random random(seed);
  for (int i = 0; i < images; ++i) {
    const double difficulty = random.Uniform();
    for (Evaluation& one : all)
      one.measures[0].per_image.push_back(difficulty + random.Normal(0, 0.1));
  }
  return all;
}

bool ExcludesZero(const Estimate& lead) { return lead.low > 0 || lead.high < 0; }

TEST(SimultaneousLeads, RarelySeparateAnyEqualsWhereSingleIntervalsOftenDo) {
  constexpr int kTrials = 200;
  int together = 0;
  int singly = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    const std::vector<Evaluation> all = Equals(6, 20, trial);
    std::vector<Pairing> pairs;
    bool any = false;
    for (const Evaluation& a : all) {
      for (const Evaluation* b = all.data(); b < &a; ++b) {
        pairs.push_back({&a, b});
        any = any || ExcludesZero(PairedDifference(a, *b, "score"));
      }
    }
    singly += any;
    together += std::ranges::any_of(SimultaneousLeads(pairs, "score"), ExcludesZero);
  }
  // 10 are expected, with a deviation of 3.
  EXPECT_GE(together, 3);
  EXPECT_LE(together, 17);
  EXPECT_GT(singly, 60);
  std::cout << together << " and " << singly << " of " << kTrials << " trials\n";
}

TEST(SimultaneousLeads, SeeASteadyGainAndNoneBetweenTwinsInEitherOrder) {
  const std::vector<Evaluation> all = Equals(2, 30, 1);
  Evaluation better = all[0];
  for (double& score : better.measures[0].per_image) score += 0.01;
  const auto leads = SimultaneousLeads({{&better, all.data()},
                                        {all.data(), all.data()},
                                        {all.data(), &all[1]},
                                        {&all[1], all.data()}},
                                       "score");
  EXPECT_NEAR(leads[0].low, 0.01, 1e-9);
  EXPECT_EQ(leads[1].low, 0);
  EXPECT_EQ(leads[1].high, 0);
  EXPECT_EQ(leads[2].low, -leads[3].high);
  // The first two pairs cannot err, so they widen nothing.
  EXPECT_EQ(leads[2].low, SimultaneousLeads({{all.data(), &all[1]}}, "score")[0].low);
}

TEST(SimultaneousLeads, UseTheImagesThatBothHave) {
  const Evaluation whole{.dataset = std::make_shared<Names>(4),
                         .measures = {{"score", {1, 2, kUndefined, 4}}}};
  const auto part = [&](const std::vector<int>& images) {
    return Evaluation{.dataset = datasets::Select(whole.dataset, images),
                      .measures = {{"score", std::vector(images.size(), 1.0)}}};
  };
  const std::vector<Evaluation> parts = {part({3, 2, 1}), part({0}), part({})};
  const auto leads = SimultaneousLeads(
      {{&whole, parts.data()}, {&whole, &parts[1]}, {&whole, &parts[2]}}, "score");
  EXPECT_EQ(leads[0].n, 2);
  EXPECT_EQ(leads[0].value, 2);
  EXPECT_TRUE(std::isnan(leads[1].low));
  EXPECT_TRUE(std::isnan(leads[2].value));
}

}  // namespace
}  // namespace symbench::runner
