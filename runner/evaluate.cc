#include "runner/evaluate.h"

#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/hash.h"
#include "core/status_macros.h"
#include "metrics/registry.h"
#include "runner/cache_entry.pb.h"
#include "runner/frame_check.h"
#include "runner/predict.h"

namespace symbench::runner {
namespace {

struct ScoredImage {
  std::vector<std::vector<double>> tallies{};  // One for each metric.
  std::string fingerprint{};
  std::string data_hash{};
  double cpu_seconds = 0;
};

absl::StatusOr<ScoredImage> ScoreImage(const Method& method, const datasets::Item& item,
                                       const datasets::Sample& sample,
                                       const std::vector<const metrics::Metric*>& metrics,
                                       const Cache& cache) {
  ASSIGN_OR_RETURN(const PredictionRequest request,
                   PredictionRequest::Make(method, item.name, item.fold, sample, cache));
  ScoredImage scored{.fingerprint = request.fingerprint(),
                     .data_hash = Sha256Of({request.image_hash(), TruthBytes(sample.truth)})};
  std::optional<TimedPrediction> timed;
  for (const metrics::Metric* metric : metrics) {
    const std::string key =
        Sha256Of({request.key(), scored.data_hash, metric->Id(), metrics::MetricsVersion()});
    pb::CachedTally tally;
    if (const auto cached = request.cache().Get(key); !cached || !tally.ParseFromString(*cached)) {
      if (!timed) {
        ASSIGN_OR_RETURN(timed, request.Run());
      }
      const absl::StatusOr<std::vector<double>> values =
          metric->Tally(timed->prediction, sample.truth);
      if (!values.ok()) {
        return absl::InvalidArgumentError(
            absl::StrCat(method.info.name, " on '", item.name, "': ", values.status().message()));
      }
      tally.mutable_values()->Assign(values->begin(), values->end());
      tally.set_cpu_seconds(timed->cpu_seconds);
      request.cache().Put(key, tally.SerializeAsString());
    }
    scored.tallies.emplace_back(tally.values().begin(), tally.values().end());
    scored.cpu_seconds = tally.cpu_seconds();
  }
  return scored;
}

// Empty where the detector declined the image.
using ScoredImages = std::vector<std::optional<ScoredImage>>;

// Stands for the images of other shards, so that an experiment goes on to its next evaluation.
absl::StatusOr<ScoredImage> StandIn(const datasets::Dataset& dataset,
                                    const std::vector<const metrics::Metric*>& metrics) {
  ASSIGN_OR_RETURN(const datasets::Sample sample, dataset.Load(0));
  ScoredImage scored;
  for (const metrics::Metric* metric : metrics) {
    ASSIGN_OR_RETURN(scored.tallies.emplace_back(), metric->Tally({}, sample.truth));
  }
  return scored;
}

absl::StatusOr<ScoredImages> ScoreImages(const Method& method, const datasets::Dataset& dataset,
                                         const std::vector<const metrics::Metric*>& metrics,
                                         const WorkOptions& work) {
  const datasets::DatasetInfo& info = dataset.info();
  ScoredImages images(dataset.size());
  if (work.shard && !images.empty()) {
    ASSIGN_OR_RETURN(const ScoredImage stand_in, StandIn(dataset, metrics));
    images.assign(images.size(), stand_in);
  }
  std::vector<std::string> failures(images.size());
  const auto score = [&](int i) -> absl::Status {
    if (work.shard && !work.shard->Has(info.items[i].name)) return absl::OkStatus();
    ASSIGN_OR_RETURN(const datasets::Sample sample, dataset.Load(i));
    absl::StatusOr<ScoredImage> scored =
        ScoreImage(method, info.items[i], sample, metrics, work.cache);
    if (absl::IsAborted(scored.status())) {
      failures[i] = scored.status().message();
    } else if (!absl::IsOutOfRange(scored.status())) {
      ASSIGN_OR_RETURN(images[i], std::move(scored));
    }
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(ForEachItem(absl::StrCat(method.info.name, " on ", info.name), dataset.size(),
                              {.jobs = work.jobs}, score));
  std::erase(failures, "");
  if (!failures.empty()) return absl::AbortedError(absl::StrJoin(failures, "\n"));
  return images;
}

void AddScores(const metrics::Metric& metric, std::span<const metrics::ImageTally> tallies,
               Evaluation& evaluation) {
  metrics::Scores scores = metric.Summarise(tallies);
  for (metrics::Measure& measure : scores.measures) {
    evaluation.measures.push_back(std::move(measure));
    evaluation.metric_ids.push_back(metric.Id());
  }
  for (metrics::Curve& curve : scores.curves) evaluation.curves.push_back(std::move(curve));
  for (std::string& note : scores.notes) evaluation.notes.push_back(std::move(note));
}

}  // namespace

absl::StatusOr<Evaluation> Evaluate(const Method& method, const datasets::DatasetPtr& dataset,
                                    std::vector<const metrics::Metric*> metrics,
                                    const WorkOptions& work) {
  const datasets::DatasetInfo& info = dataset->info();
  const bool from_outside = method.info.package.empty();
  if (from_outside) metrics.push_back(&FrameEvidence());
  ASSIGN_OR_RETURN(ScoredImages images, ScoreImages(method, *dataset, metrics, work));
  Evaluation evaluation{.method = method, .notes = info.notes};
  if (!method.note.empty()) evaluation.notes.push_back(method.note);
  std::vector<int> indices;
  std::vector<std::vector<metrics::ImageTally>> tallies(metrics.size());
  std::string data_hashes;
  for (int i = 0; i < dataset->size(); ++i) {
    if (!images[i]) continue;
    indices.push_back(i);
    data_hashes += images[i]->data_hash;
    evaluation.fingerprints.push_back(std::move(images[i]->fingerprint));
    evaluation.cpu_seconds.push_back(images[i]->cpu_seconds);
    for (size_t m = 0; m < metrics.size(); ++m) {
      tallies[m].push_back({std::move(images[i]->tallies[m]), info.items[i].fold});
    }
  }
  if (from_outside && !work.shard) {
    if (const absl::Status frame = CheckFrame(tallies.back()); !frame.ok())
      return absl::InvalidArgumentError(absl::StrCat(method.info.name, ": ", frame.message()));
  }
  if (const size_t declined = images.size() - indices.size(); declined > 0) {
    evaluation.notes.push_back(absl::StrCat(
        declined, " of ", images.size(), " images are left out: all its weights have seen them."));
  }
  evaluation.dataset = datasets::Select(dataset, std::move(indices));
  evaluation.data_sha256 = Sha256(data_hashes);
  for (size_t m = 0; m < metrics.size(); ++m) AddScores(*metrics[m], tallies[m], evaluation);
  return evaluation;
}

}  // namespace symbench::runner
