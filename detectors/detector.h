// The interface of every symmetry detector: an image in, a prediction out.
//
// To add one, make a folder under detectors/ whose library exports a function that returns its
// DetectorEntry, and list that in registry.cc. It then joins every table that it can serve, and
// registry_test.cc checks it for determinism, degenerate images and full-size coordinates.

#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/device.h"
#include "core/prediction.h"
#include "core/primitive.h"
#include "core/settings.h"
#include "core/signature.h"

namespace symbench::datasets {
class Dataset;
}  // namespace symbench::datasets

namespace symbench::detectors {

// One image to run a detector on.
struct Query {
  // 8 bits, grey or BGR, of any size from 1x1. Empty in Fingerprint, and for detectors that do
  // not read pixels.
  cv::Mat pixels{};
  cv::Size size{};
  std::string name{};
  std::string hash{};  // Of the image's content.
  // Its fold, when it belongs to a data set and will be scored. A trained detector must then use
  // weights that never saw it.
  std::optional<int> fold{};
  // The scene's own primitives, where the data set has them and the detector reads them.
  std::vector<Primitive> primitives{};

  // For a trained detector, which knows by it a copy of an image that its weights have seen.
  Signature signature{};
};

struct DetectorInfo;

// Methods are called from several threads at once, and must give the same answer every time.
class Detector {
 public:
  virtual ~Detector() = default;

  // Coordinates and maps are at the query's full size, whatever size the method works at.
  // Finding nothing is an empty prediction and not an error.
  virtual absl::StatusOr<Prediction> Detect(const Query& query) const = 0;

  // Names all that the prediction depends on besides the image, the options and the code: the
  // weights, for example. It keys the cache. OutOfRange declines the image, as when all the
  // weights have seen it; it is then left out, and tables show the smaller n.
  virtual absl::StatusOr<std::string> Fingerprint(const Query& /*query*/) const { return ""; }

  // Corrects what its entry says that it finds, where that follows from its weights.
  virtual void Describe(DetectorInfo& /*info*/) const {}
};

struct DetectorOptions {
  // The maximum number of axes, and the maximum number of centres, to report for an image.
  int max_results = 10;
  // The detector's own settings, given as --set NAME=VALUE.
  Settings settings{};
  // The set that will be scored, if any, for baselines that learn from its other folds.
  std::shared_ptr<const datasets::Dataset> dataset{};
  // Where its networks run. A detector without any ignores it.
  Device device = Device::kCpu;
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
  bool blind = false;    // A baseline that never looks at the image.
  bool trained = false;  // Results record its fingerprint for each image.
  // Rough CPU seconds for a 512-pixel image. It decides which detectors a table leaves out at
  // the smoke and default sizes; being declared, it does so alike on every machine.
  double cost_s = 0;
  std::vector<std::string> settings{};  // The names that it accepts in DetectorOptions.
  std::string backbone{};  // The model of platform/hub.h that its shipped weights stand on, if any.
  std::string note{};      // Goes with its row in every table, to say whose weights it has.
};

struct DetectorEntry {
  DetectorInfo info{};
  // Unavailable means that something which it needs is absent, with the command that gets it;
  // experiments then report it as not run.
  std::function<absl::StatusOr<std::unique_ptr<Detector>>(const DetectorOptions&)> make{};
};

}  // namespace symbench::detectors

namespace symbench {

// The names that the manual gives to the authors of detectors.
using detectors::Detector;
using detectors::DetectorEntry;
using detectors::DetectorInfo;
using detectors::DetectorOptions;
using detectors::Query;

}  // namespace symbench
