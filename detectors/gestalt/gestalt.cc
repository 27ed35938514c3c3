#include "detectors/gestalt/gestalt.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "core/names.h"
#include "core/primitive.h"
#include "core/status_macros.h"
#include "detectors/gestalt/readout.h"
#include "detectors/gestalt/regions.h"
#include "detectors/gestalt/spots.h"
#include "opencv2/imgproc.hpp"

namespace symbench::detectors::gestalt {
namespace {

std::vector<std::string> SettingNames() {
  return {"primitives", "pipeline", "thresholds", "neighbours"};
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

absl::StatusOr<GestaltOptions> ParseGestaltSettings(const Settings& settings) {
  GestaltOptions options;
  SearchOptions& search = options.search;
  std::string pipeline;
  const auto read_thresholds = [&](const std::string& text) {
    return std::ranges::all_of(std::vector<std::string>(absl::StrSplit(text, ',')),
                               [&](const std::string& number) {
                                 return absl::SimpleAtod(number, &search.thresholds.emplace_back());
                               });
  };
  RETURN_IF_ERROR(ReadFields(
      {setting::Choice("primitives", options.source, {"picture", "spots", "regions", "list"}),
       setting::Text("pipeline", pipeline),
       {.name = "thresholds", .expected = "numbers separated by commas", .read = read_thresholds},
       setting::Number("neighbours", search.neighbours, 0, kMaxPrimitives)},
      settings));
  if (settings.contains("pipeline")) {
    ASSIGN_OR_RETURN(search.pipeline, ParsePipeline(pipeline));
  }
  RETURN_IF_ERROR(Validate(options.search));
  return options;
}

std::vector<Primitive> ExtractPrimitives(const cv::Mat& image, PrimitiveSource source) {
  if (image.empty()) return {};
  cv::Mat grey = Reduce(image, kGestaltSidePx);
  if (grey.channels() == 3) cv::cvtColor(grey, grey, cv::COLOR_BGR2GRAY);
  const bool forced = source == PrimitiveSource::kSpots;
  if (forced || (source != PrimitiveSource::kRegions && HasWhiteGround(grey))) {
    SpotFit fit = FitSpots(grey);
    if (forced || fit.unexplained < kMaxUnexplained)
      return Rescaled(std::move(fit.primitives), grey.size(), image.size());
  }
  return Rescaled(FindRegions(grey), grey.size(), image.size());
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

}  // namespace symbench::detectors::gestalt
