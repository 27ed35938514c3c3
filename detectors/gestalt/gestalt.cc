#include "detectors/gestalt/gestalt.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "core/names.h"
#include "core/status_macros.h"
#include "detectors/gestalt/readout.h"
#include "detectors/gestalt/regions.h"
#include "detectors/gestalt/spots.h"
#include "generators/clutter/primitives.h"
#include "opencv2/imgproc.hpp"

namespace symbench {
namespace {

std::vector<std::string> SettingNames() {
  return {"primitives", "pipeline", "thresholds", "neighbours"};
}

absl::StatusOr<PrimitiveSource> ParseSource(const std::string& text) {
  const std::vector<std::string> names = {"picture", "spots", "regions", "list"};
  const auto found = std::ranges::find(names, text);
  if (found == names.end()) return UnknownName("source of primitives", text, names);
  return static_cast<PrimitiveSource>(found - names.begin());
}

absl::Status Apply(const std::string& name, const std::string& value, GestaltOptions& options) {
  const auto expected = [&](std::string_view what) {
    return absl::InvalidArgumentError(absl::StrCat(name, " is '", value, "'; expected ", what));
  };
  if (name == "primitives") {
    ASSIGN_OR_RETURN(options.source, ParseSource(value));
  } else if (name == "pipeline") {
    ASSIGN_OR_RETURN(options.search.pipeline, ParsePipeline(value));
  } else if (name == "neighbours") {
    if (!absl::SimpleAtoi(value, &options.search.neighbours)) return expected("a whole number");
  } else if (name == "thresholds") {
    for (const std::string_view number : absl::StrSplit(value, ',')) {
      if (!absl::SimpleAtod(number, &options.search.thresholds.emplace_back()))
        return expected("numbers separated by commas");
    }
  } else {
    return UnknownName("setting", name, SettingNames());
  }
  return absl::OkStatus();
}

// Spares most photographs the attempt to fit spots.
bool HasWhiteGround(const cv::Mat1b& grey) {
  return cv::countNonZero(grey >= 240) >= 0.1 * grey.total();
}

cv::Size WorkingSize(cv::Size size) {
  const double zoom = std::min(1.0, 1.0 * kGestaltSidePx / std::max(size.width, size.height));
  return {std::max(1, cvRound(size.width * zoom)), std::max(1, cvRound(size.height * zoom))};
}

class GestaltDetector : public Detector {
 public:
  GestaltDetector(GestaltOptions options, int max_results)
      : options_(std::move(options)), max_results_(max_results) {}

  absl::StatusOr<Prediction> Detect(const Query& query) const override {
    const bool listed = options_.source == PrimitiveSource::kList && !query.primitives.empty();
    const cv::Size working = WorkingSize(query.size);
    const std::vector<Primitive> primitives =
        Rescaled(listed ? query.primitives : ExtractPrimitives(query.pixels, options_.source),
                 query.size, working);
    ASSIGN_OR_RETURN(const Levels levels, Search(primitives, options_.search));
    return Rescale(ReadOut(levels.back(), working, max_results_), working, query.size);
  }

 private:
  GestaltOptions options_;
  int max_results_;
};

absl::StatusOr<std::unique_ptr<Detector>> Make(const DetectorOptions& given) {
  ASSIGN_OR_RETURN(GestaltOptions options, ParseGestaltSettings(given.settings));
  return std::make_unique<GestaltDetector>(std::move(options), given.max_results);
}

}  // namespace

absl::StatusOr<GestaltOptions> ParseGestaltSettings(
    const std::map<std::string, std::string>& settings) {
  GestaltOptions options;
  for (const auto& [name, value] : settings) RETURN_IF_ERROR(Apply(name, value, options));
  RETURN_IF_ERROR(Validate(options.search));
  return options;
}

std::vector<Primitive> ExtractPrimitives(const cv::Mat& picture, PrimitiveSource source) {
  if (picture.empty()) return {};
  cv::Mat grey = Reduce(picture, kGestaltSidePx);
  if (grey.channels() == 3) cv::cvtColor(grey, grey, cv::COLOR_BGR2GRAY);
  const bool forced = source == PrimitiveSource::kSpots;
  if (forced || (source != PrimitiveSource::kRegions && HasWhiteGround(grey))) {
    SpotFit fit = FitSpots(grey);
    if (forced || fit.unexplained < kMostUnexplained)
      return Rescaled(std::move(fit.primitives), grey.size(), picture.size());
  }
  return Rescaled(FindRegions(grey), grey.size(), picture.size());
}

DetectorEntry GestaltEntry() {
  return {.info = {.name = "gestalt",
                   .summary = "Michaelsen 2019: primitives grouped by the Gestalt algebra",
                   .package = "detectors/gestalt",
                   .finds_centres = true,
                   .reads_primitives = true,
                   .cost_s = 0.01,
                   .settings = SettingNames()},
          .make = Make};
}

}  // namespace symbench
