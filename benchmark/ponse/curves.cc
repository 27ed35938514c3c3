#include "benchmark/ponse/curves.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "runner/result_builders.h"

namespace symbench::benchmark {

void AddPrecisionRecall(pb::Experiment& section, const std::string& name, const std::string& title,
                        const std::vector<runner::Evaluation>& evaluations,
                        const std::string& curve, const std::string& measure) {
  constexpr size_t kMaxCurves = 6;
  std::vector<std::pair<double, size_t>> ranked;
  for (size_t i = 0; i < evaluations.size(); ++i) {
    const double score = runner::Summary(evaluations[i], measure).value;
    if (score > 0) ranked.emplace_back(-score, i);
  }
  if (ranked.empty()) return;
  std::ranges::sort(ranked);
  ranked.resize(std::min(ranked.size(), kMaxCurves));
  pb::Figure& figure = runner::AddFigure(
      section,
      {.name = name,
       .title = title,
       .caption = "Up to six detectors, the best by " + measure + ", each on its own n images.",
       .x_label = "Recall",
       .y_label = "Precision"});
  for (const auto& [score, i] : ranked) {
    const runner::Evaluation& evaluation = evaluations[i];
    runner::AddSeries(figure, evaluation.name(),
                      std::ranges::find(evaluation.curves, curve, &metrics::Curve::name)->points);
  }
}

}  // namespace symbench::benchmark
