#include "human_studies/detected_axis.h"

#include "core/status_macros.h"
#include "metrics/map_segments.h"
#include "runner/predict.h"

namespace symbench {

absl::StatusOr<std::optional<Segment>> DetectedAxis(const Candidate& detector,
                                                    const std::string& name,
                                                    std::optional<int> fold, const Sample& sample,
                                                    const Cache& cache) {
  ASSIGN_OR_RETURN(const Request request, Request::Make(detector, name, fold, sample, cache));
  ASSIGN_OR_RETURN(const TimedPrediction timed, request.Run());
  const std::vector<Axis> axes = SegmentsOf(timed.prediction);
  return axes.empty() ? std::nullopt : std::optional(axes[0].segment);
}

}  // namespace symbench
