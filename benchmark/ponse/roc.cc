#include "benchmark/ponse/roc.h"

#include <algorithm>
#include <functional>
#include <span>

#include <optional>
#include "metrics/competition/sweep.h"

namespace symbench::benchmark {
namespace {

// The counts of false and true positives at each distinct score, from the highest.
std::vector<Point> RocCounts(const std::vector<ScoredCase>& sorted, const std::vector<int>& times) {
  std::vector<Point> counts(1);
  Point total;
  for (size_t i = 0; i < sorted.size(); ++i) {
    (sorted[i].positive ? total.y : total.x) += times[sorted[i].scene];
    if (i + 1 == sorted.size() || sorted[i + 1].score != sorted[i].score) counts.push_back(total);
  }
  return counts;
}

double Area(const std::vector<Point>& counts) {
  double area = 0;
  for (size_t i = 1; i < counts.size(); ++i) {
    area += (counts[i].x - counts[i - 1].x) * (counts[i].y + counts[i - 1].y) / 2;
  }
  const double whole = counts.back().x * counts.back().y;
  return whole > 0 ? area / whole : kUndefined;
}

}  // namespace

RocSummary SummariseRoc(std::vector<ScoredCase> cases, int scenes) {
  std::ranges::sort(cases, std::greater(), &ScoredCase::score);
  // The share of right answers, among the cases of one class or of both.
  const auto accuracy = [&](std::optional<bool> positive) {
    std::vector<double> right(scenes);
    std::vector<double> all(scenes);
    for (const ScoredCase& one : cases) {
      if (one.positive != positive.value_or(one.positive)) continue;
      ++all[one.scene];
      if ((one.score > 0) == one.positive) ++right[one.scene];
    }
    return metrics::PooledShare("", right, all).pooled;
  };
  const auto balanced = [yes = accuracy(true), no = accuracy(false)](std::span<const int> drawn) {
    return (yes(drawn) + no(drawn)) / 2;
  };
  const auto auc = [cases, scenes](std::span<const int> drawn) {
    std::vector<int> times(scenes);
    for (const int scene : drawn) ++times[scene];
    return Area(RocCounts(cases, times));
  };
  RocSummary summary = {.accuracy = Bootstrap(scenes, accuracy(std::nullopt)),
                        .balanced_accuracy = Bootstrap(scenes, balanced),
                        .auc = Bootstrap(scenes, auc),
                        .auc_of_scenes = auc};

  const std::vector<Point> counts = RocCounts(cases, std::vector<int>(scenes, 1));
  const Point whole = counts.back();
  if (whole.x == 0 || whole.y == 0) return summary;
  for (const Point count : counts) summary.curve.emplace_back(count.x / whole.x, count.y / whole.y);
  return summary;
}

}  // namespace symbench::benchmark
