// One candidate on one picture, through the cache.

#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "datasets/dataset.h"
#include "runner/cache.h"
#include "runner/candidate.h"

namespace symbench {

struct TimedPrediction {
  // Sorted by falling score. Maps are rounded to 16 bits, so that a prediction scores the same
  // whether it is fresh, cached or written to a folder.
  Prediction prediction{};
  double cpu_seconds = 0;  // Of the detector alone, when it was first computed.
};

// A prediction that is yet to be looked up or made. It refers to its arguments.
class Request {
 public:
  // `fold` is that of an image that will be scored. OutOfRange if the detector declines it.
  static absl::StatusOr<Request> Make(const Candidate& candidate, const std::string& name,
                                      std::optional<int> fold, const Sample& sample,
                                      const Cache& cache);

  // A hash of all that the prediction depends on.
  const std::string& key() const { return key_; }

  // As Detector::Fingerprint. Hashing stored predictions costs as much as scoring them, so theirs
  // is empty unless the cache needs it.
  const std::string& fingerprint() const { return fingerprint_; }

  const std::string& picture_hash() const { return query_.hash; }

  absl::StatusOr<TimedPrediction> Run() const;

 private:
  Request(const Candidate& candidate, const Picture& picture, const Cache& cache)
      : candidate_(&candidate), picture_(&picture), cache_(&cache) {}

  absl::StatusOr<TimedPrediction> Detect() const;

  const Candidate* candidate_;
  const Picture* picture_;
  const Cache* cache_;
  Query query_;
  std::string fingerprint_;
  std::string key_;
};

// The prediction for an item of a data set.
absl::StatusOr<TimedPrediction> Predict(const Candidate& candidate, const Item& item,
                                        const Sample& sample, const Cache& cache);

// The CPU time that this thread has used.
double ThreadCpuSeconds();

}  // namespace symbench
