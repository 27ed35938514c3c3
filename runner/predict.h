// One method on one image, through the cache.

#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "datasets/dataset.h"
#include "runner/cache.h"
#include "runner/method.h"

namespace symbench::runner {

struct TimedPrediction {
  // Sorted by falling score. Maps are rounded to 16 bits, so that a prediction scores the same
  // whether it is fresh, cached or written to a folder.
  Prediction prediction{};
  double cpu_seconds = 0;  // Of the detector alone, when it was first computed.
};

// A prediction that is yet to be looked up or made. It refers to its arguments.
class PredictionRequest {
 public:
  // `fold` is that of an image that will be scored. OutOfRange if the detector declines it.
  static absl::StatusOr<PredictionRequest> Make(const Method& method, const std::string& name,
                                                std::optional<int> fold,
                                                const datasets::Sample& sample, const Cache& cache);

  // A hash of all that the prediction depends on.
  const std::string& key() const { return key_; }

  // As Detector::Fingerprint. Hashing stored predictions costs as much as scoring them, so theirs
  // is empty unless the cache needs it.
  const std::string& fingerprint() const { return fingerprint_; }

  const std::string& image_hash() const { return query_.hash; }

  // Whether all the method's weights have seen the image, so that it must not be scored.
  bool TrainedOn() const;

  // The cache that it was made with, or none if the method is not cached.
  const Cache& cache() const { return cache_; }

  absl::StatusOr<TimedPrediction> Run() const;

 private:
  PredictionRequest(const Method& method, const io::Image& image, const Cache& cache)
      : method_(&method),
        image_(&image),
        cache_(method.reuse == Reuse::kAlways ? cache : Cache()) {}

  absl::StatusOr<TimedPrediction> Detect() const;

  const Method* method_;
  const io::Image* image_;
  Cache cache_;
  Query query_;
  cv::Mat pixels_;  // If they were decoded for the signature.
  std::string fingerprint_;
  std::string key_;
};

// The prediction for an item of a data set.
absl::StatusOr<TimedPrediction> Predict(const Method& method, const datasets::Item& item,
                                        const datasets::Sample& sample, const Cache& cache);

// Where a prediction has a map and no list, not even an empty one that is complete, adds the
// segments or the peaks of that map.
void AddListsFromMaps(Prediction& prediction, int max_results);

// A hash of all of a prediction that is kept.
std::string PredictionHash(const Prediction& prediction);

// The CPU time that this thread has used.
double ThreadCpuSeconds();

}  // namespace symbench::runner
