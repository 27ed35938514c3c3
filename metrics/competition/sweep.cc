#include "metrics/competition/sweep.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "absl/strings/str_cat.h"

namespace symbench::metrics {
namespace {

using Outcome = Assignment::Outcome;

// A detection that counts. It is kept while the threshold is at most its level.
struct Event {
  double level = 0;
  int image = 0;
  bool hit = false;
};

enum class Level { kRelativeScore, kRawScore, kRank };

std::vector<Event> EventsOf(const std::vector<double>& tally, int image, Level kind) {
  if (tally.size() == 1) return {};
  const double floor = std::min(0.0, tally[tally.size() - 2]);
  const double range = tally[1] - floor;
  std::vector<Event> events;
  for (size_t i = 1; i < tally.size(); i += 2) {
    const auto outcome = static_cast<Outcome>(static_cast<int>(tally[i + 1]));
    if (outcome == Outcome::kNotCounted) continue;
    double level = tally[i];
    if (kind == Level::kRelativeScore) level = range > 0 ? (level - floor) / range : 1;
    if (kind == Level::kRank) level = -static_cast<double>(i);
    events.push_back({level, image, outcome == Outcome::kHit});
  }
  return events;
}

// Calls visit(hits, detections) at each distinct level, from the highest. An event counts
// weight(image) times.
template <typename Weight, typename Visit>
void Sweep(const std::vector<Event>& sorted, const Weight& weight, const Visit& visit) {
  double hits = 0;
  double detections = 0;
  for (size_t i = 0; i < sorted.size(); ++i) {
    const double times = weight(sorted[i].image);
    detections += times;
    if (sorted[i].hit) hits += times;
    if (i + 1 == sorted.size() || sorted[i + 1].level != sorted[i].level) visit(hits, detections);
  }
}

constexpr auto kOnce = [](int /*image*/) { return 1; };

template <typename Weight>
double MaxF1(const std::vector<Event>& sorted, const Weight& weight, double truths) {
  if (truths == 0) return kUndefined;
  double best = 0;
  Sweep(sorted, weight, [&](double hits, double detections) {
    best = std::max(best, 2 * hits / (detections + truths));
  });
  return best;
}

struct DetectionPool {
  std::vector<Event> events{};  // Of all images, by falling level.
  std::vector<double> truths{};
  std::vector<double> max_f1{};
};

std::shared_ptr<const DetectionPool> MakePool(std::span<const ImageTally> tallies, Level kind) {
  auto pool = std::make_shared<DetectionPool>();
  for (int image = 0; image < std::ssize(tallies); ++image) {
    const std::vector<Event> events = EventsOf(tallies[image].values, image, kind);
    pool->events.insert(pool->events.end(), events.begin(), events.end());
    pool->truths.push_back(tallies[image].values[0]);
    pool->max_f1.push_back(MaxF1(events, kOnce, pool->truths.back()));
  }
  std::ranges::stable_sort(pool->events, std::greater(), &Event::level);
  return pool;
}

Measure MaxF1Measure(std::string name, const std::shared_ptr<const DetectionPool>& pool) {
  return {std::move(name), pool->max_f1, [pool](std::span<const int> images) {
            std::vector<int> times(pool->truths.size());
            double truths = 0;
            for (const int image : images) {
              ++times[image];
              truths += pool->truths[image];
            }
            return MaxF1(pool->events, [&](int image) { return times[image]; }, truths);
          }};
}

Curve PrecisionRecall(std::string name, const DetectionPool& pool) {
  Curve curve{std::move(name)};
  double truths = 0;
  for (const double count : pool.truths) truths += count;
  if (truths == 0) return curve;
  Sweep(pool.events, kOnce, [&](double hits, double detections) {
    curve.points.emplace_back(hits / truths, hits / detections);
  });
  return curve;
}

double TopIsHit(const std::vector<double>& tally) {
  if (tally[0] == 0) return kUndefined;
  return tally.size() > 1 && tally[2] == static_cast<int>(Outcome::kHit) ? 1 : 0;
}

}  // namespace

std::vector<double> PackAssignments(int truths, std::span<const double> scores,
                                    std::span<const Assignment> assignments) {
  std::vector<double> tally = {static_cast<double>(truths)};
  for (size_t i = 0; i < scores.size(); ++i) {
    tally.push_back(scores[i]);
    tally.push_back(static_cast<int>(assignments[i].outcome));
  }
  return tally;
}

std::string Suffix(std::string_view rule, Duplicates duplicates) {
  return absl::StrCat(rule, duplicates == Duplicates::kPunished ? "_strict" : "");
}

Scores SummariseAssignments(std::span<const ImageTally> tallies, std::string_view suffix) {
  const auto named = [&](std::string_view measure) { return absl::StrCat(measure, "_", suffix); };
  const auto relative = MakePool(tallies, Level::kRelativeScore);
  const auto raw = MakePool(tallies, Level::kRawScore);

  Measure top1{named("top1")};
  for (const ImageTally& tally : tallies) top1.per_image.push_back(TopIsHit(tally.values));
  std::vector<double> hits(tallies.size());
  std::vector<double> detections(tallies.size());
  for (const Event& event : raw->events) {
    ++detections[event.image];
    if (event.hit) ++hits[event.image];
  }
  return {
      .measures = {MaxF1Measure(named("max_f1"), relative), MaxF1Measure(named("max_f1_raw"), raw),
                   MaxF1Measure(named("max_f1_top"), MakePool(tallies, Level::kRank)),
                   std::move(top1), PooledShare(named("precision"), hits, detections),
                   PooledShare(named("recall"), hits, raw->truths)},
      .curves = {PrecisionRecall(named("pr"), *relative), PrecisionRecall(named("pr_raw"), *raw)}};
}

Measure PooledShare(std::string name, std::vector<double> parts, std::vector<double> wholes) {
  Measure measure{std::move(name)};
  const int count = static_cast<int>(parts.size());
  measure.pooled = [parts = std::move(parts),
                    wholes = std::move(wholes)](std::span<const int> images) {
    double part = 0;
    double whole = 0;
    for (const int image : images) {
      part += parts[image];
      whole += wholes[image];
    }
    return whole > 0 ? part / whole : kUndefined;
  };
  for (int image = 0; image < count; ++image) {
    measure.per_image.push_back(measure.pooled({&image, 1}));
  }
  return measure;
}

}  // namespace symbench::metrics
