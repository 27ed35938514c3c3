// The interface of every symmetry detector: a picture in, a prediction out.
//
// To add one, make a folder under detectors/ whose library exports a function that returns its
// DetectorEntry, and list that in registry.cc. It then joins every table that it can serve, and
// registry_test.cc checks it for determinism, degenerate pictures and full-size coordinates.

#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/prediction.h"
#include "core/primitive.h"

namespace symbench {

class Dataset;

// One picture to look at.
struct Query {
  // 8 bits, grey or BGR, of any size from 1x1. Empty in Fingerprint, and for detectors that do
  // not read pixels.
  cv::Mat pixels{};
  cv::Size size{};
  std::string name{};
  std::string hash{};  // Of the picture's content.
  // Its fold, when it belongs to a data set and will be scored. A trained detector must then use
  // weights that never saw it.
  std::optional<int> fold{};
  // The scene's own primitives, where the data set has them and the detector reads them.
  std::vector<Primitive> primitives{};
};

// Methods are called from several threads at once, and must give the same answer every time.
class Detector {
 public:
  virtual ~Detector() = default;

  // Coordinates and maps are at the query's full size, whatever size the method works at.
  // Finding nothing is an empty prediction and not an error.
  virtual absl::StatusOr<Prediction> Detect(const Query& query) const = 0;

  // Names all that the prediction depends on besides the picture, the options and the code: the
  // weights, for example. It keys the cache. OutOfRange declines the picture, as when all the
  // weights have seen it; it is then left out, and tables show the smaller n.
  virtual absl::StatusOr<std::string> Fingerprint(const Query& /*query*/) const { return ""; }
};

struct DetectorOptions {
  // The most axes, and the most centres, to report for a picture.
  int max_results = 10;
  // The detector's own settings, given as --set NAME=VALUE.
  std::map<std::string, std::string> settings{};
  // The set that will be scored, if any, for baselines that learn from its other folds.
  std::shared_ptr<const Dataset> dataset{};
};

struct DetectorInfo {
  std::string name{};
  std::string summary{};
  // Its Bazel package, such as "detectors/loy". An edit to the sources of that package or of
  // what it depends on renews its cached predictions.
  std::string package{};
  bool finds_axes = true;  // As segments or as a map.
  bool finds_centres = false;
  bool reads_pixels = true;
  bool reads_primitives = false;
  bool blind = false;    // A baseline that never looks at the picture.
  bool trained = false;  // Results record its fingerprint for each image.
  // Rough CPU seconds for a 512-pixel picture. It sets how many images a slow detector gets at
  // the smoke and default sizes; being declared, it makes that number the same on every machine.
  double cost_s = 0;
  std::vector<std::string> settings{};  // The names that it accepts in DetectorOptions.
};

struct DetectorEntry {
  DetectorInfo info{};
  // Unavailable means that something which it needs is absent, with the command that gets it;
  // experiments then report it as not run.
  std::function<absl::StatusOr<std::unique_ptr<Detector>>(const DetectorOptions&)> make{};
};

}  // namespace symbench
