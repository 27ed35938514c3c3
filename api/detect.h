// Finding the symmetries of images.

#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "api/options.h"
#include "runner/detect.h"
#include "runner/external/program.h"
#include "runner/method.h"

namespace symbench::api {

// Whatever `symbench compare` takes: a built-in detector, a network file, a program or a
// predictions folder. With no name it is mirror_match, whose backbone is downloaded on first use,
// or mirror_match_fast if that fails. It runs on the device of `options`.
absl::StatusOr<runner::Method> OpenDetector(const std::string& name = {},
                                            DetectorOptions detector_options = {},
                                            const Options& options = {},
                                            const runner::external::ProgramOptions& program = {});

// A detector of the caller's own. Its predictions are checked, and never cached.
runner::Method WrapDetector(DetectorInfo info, std::shared_ptr<const Detector> detector);

// The prediction for an image of 8 bits, grey or BGR, or for an image file. It always has a map of
// axes. Lists are sorted by falling score, and are taken from the maps if the detector gives none.
absl::StatusOr<Prediction> Detect(const runner::Method& method, const cv::Mat& pixels,
                                  const Options& options = {});
absl::StatusOr<Prediction> Detect(const runner::Method& method, const std::filesystem::path& file,
                                  const Options& options = {});

struct PredictionsOutput {
  std::filesystem::path folder{};
  bool overlays = true;   // Whether to write overlays/<name>.jpg.
  bool catalogue = true;  // Whether to write catalogue.csv and the contact sheet.
  std::vector<std::filesystem::path> inputs{};  // What else is read, and so never replaced.
};

// Writes a predictions folder for the images that runner::InputsIn or runner::InputsOf lists. An
// image that fails is listed in the outcome, and does not stop the others.
absl::StatusOr<runner::DetectOutcome> DetectToFolder(const runner::Method& method,
                                                     const std::vector<runner::DetectInput>& images,
                                                     const PredictionsOutput& output,
                                                     const Options& options = {});

}  // namespace symbench::api
