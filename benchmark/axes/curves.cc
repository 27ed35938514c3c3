#include "benchmark/axes/curves.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "benchmark/findings.h"

namespace symbench {

void AddPrecisionRecall(pb::Experiment& findings, const std::string& name, const std::string& title,
                        const std::vector<Evaluation>& evaluations, const std::string& curve,
                        const std::string& measure) {
  constexpr size_t kMostCurves = 6;
  std::vector<std::pair<double, size_t>> ranked;
  for (size_t i = 0; i < evaluations.size(); ++i) {
    const double score = Summary(evaluations[i], measure).value;
    if (score > 0) ranked.emplace_back(-score, i);
  }
  if (ranked.empty()) return;
  std::ranges::sort(ranked);
  ranked.resize(std::min(ranked.size(), kMostCurves));
  pb::Figure& figure = AddFigure(findings, {.name = name,
                                            .title = title,
                                            .caption = "Up to six detectors, the best by " +
                                                       measure + ", each on its own n images.",
                                            .x_label = "Recall",
                                            .y_label = "Precision"});
  for (const auto& [score, i] : ranked) {
    const Evaluation& evaluation = evaluations[i];
    AddSeries(figure, evaluation.name(),
              std::ranges::find(evaluation.curves, curve, &Curve::name)->points);
  }
}

}  // namespace symbench
