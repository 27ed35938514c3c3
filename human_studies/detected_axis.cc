#include "human_studies/detected_axis.h"

#include "core/map_segments.h"
#include "core/status_macros.h"
#include "runner/predict.h"

namespace symbench::human_studies {

absl::StatusOr<std::optional<Segment>> DetectedAxis(const runner::Method& detector,
                                                    const std::string& name,
                                                    std::optional<int> fold,
                                                    const datasets::Sample& sample,
                                                    const runner::Cache& cache) {
  ASSIGN_OR_RETURN(const runner::PredictionRequest request,
                   runner::PredictionRequest::Make(detector, name, fold, sample, cache));
  ASSIGN_OR_RETURN(const runner::TimedPrediction timed, request.Run());
  const std::vector<Axis> axes = SegmentsOf(timed.prediction);
  return axes.empty() ? std::nullopt : std::optional(axes[0].segment);
}

}  // namespace symbench::human_studies
