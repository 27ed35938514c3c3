#include "benchmark/pix2per/wf1_tables.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "absl/strings/str_format.h"
#include "core/status_macros.h"
#include "metrics/wf1.h"
#include "reports/overlay.h"
#include "runner/predict.h"
#include "runner/result_builders.h"

namespace symbench::benchmark {
namespace {

constexpr int kGalleries = 3;
constexpr int kCasesAtEachEnd = 4;
constexpr int kCaseThumbnailPx = 300;

absl::Status DrawCase(const runner::Evaluation& evaluation, int image, const runner::Cache& cache,
                      pb::Gallery::Picture& drawn) {
  const datasets::Item& item = evaluation.items()[image];
  ASSIGN_OR_RETURN(datasets::Sample sample, evaluation.dataset->Load(image));
  ASSIGN_OR_RETURN(const runner::TimedPrediction timed,
                   runner::Predict(evaluation.method, item, sample, cache));
  ASSIGN_OR_RETURN(const cv::Mat1f map, metrics::MapOf(timed.prediction, sample.truth.size));
  ASSIGN_OR_RETURN(const cv::Mat pixels, sample.image.Pixels());
  drawn.set_jpeg(
      io::EncodeImage(reports::DrawErrors(pixels, map, sample.truth, kCaseThumbnailPx), ".jpg"));
  drawn.set_caption(
      absl::StrFormat("WF1 %.3f: %s", evaluation.measure("wf1").per_image[image], item.name));
  return absl::OkStatus();
}

absl::Status AddCaseGallery(Context& context, const runner::Evaluation& evaluation) {
  const std::vector<double>& scores = evaluation.measure("wf1").per_image;
  std::vector<int> cases(scores.size());
  std::iota(cases.begin(), cases.end(), 0);
  std::ranges::stable_sort(cases, std::greater(), [&](int image) { return scores[image]; });
  if (std::ssize(cases) > 2 * kCasesAtEachEnd) {
    cases.erase(cases.begin() + kCasesAtEachEnd, cases.end() - kCasesAtEachEnd);
  }
  pb::Gallery& gallery = *context.section().add_galleries();
  gallery.set_title("Best and worst cases: " + evaluation.name());
  gallery.set_caption("From the highest WF1 to the lowest.");
  for (const auto& [label, rgb] :
       {std::pair("hit", kHitColour), std::pair("false alarm", kFalseAlarmColour),
        std::pair("miss", kMissColour)}) {
    pb::Gallery::Key& key = *gallery.add_legend();
    key.set_label(label);
    key.set_rgb(rgb);
  }
  std::vector<pb::Gallery::Picture> images(cases.size());
  const runner::WorkOptions& work = context.settings().work;
  RETURN_IF_ERROR(runner::ForEachItem("gallery", static_cast<int>(cases.size()), work, [&](int i) {
    return DrawCase(evaluation, cases[i], work.cache, images[i]);
  }));
  gallery.mutable_pictures()->Assign(images.begin(), images.end());
  return absl::OkStatus();
}

}  // namespace

std::vector<pb::Cell> SubsetCells(const runner::Evaluation& evaluation, const std::string& measure,
                                  const std::vector<std::string>& subsets) {
  std::vector<pb::Cell> cells;
  cells.reserve(subsets.size() + 1);
  for (const std::string& subset : subsets) {
    cells.push_back(runner::EstimateCell(runner::Summary(evaluation, measure, subset)));
  }
  cells.push_back(runner::EstimateCell(runner::Summary(evaluation, measure)));
  return cells;
}

void AddWf1Comparison(pb::Experiment& section, const std::vector<runner::Evaluation>& evaluations) {
  const runner::Evaluation& prior = *runner::FindEvaluation(evaluations, "label_prior");
  pb::Table& table = runner::AddTable(
      section, {.name = "lead",
                .title = "Lead over the blind label_prior",
                .caption = "Paired differences on the same images. A detector has shown that it "
                           "sees symmetry only where the interval lies above 0.",
                .columns = metrics::Wf1Metrics()});
  pb::Figure& figure = runner::AddFigure(
      section, {.name = "scores",
                .title = "All three protocols",
                .caption = "Means over each detector's images, with 95 % intervals.",
                .kind = pb::Figure::INTERVALS,
                .x_label = "WF1"});
  for (const runner::Evaluation& evaluation : evaluations) {
    figure.add_categories(evaluation.name());
    if (&evaluation == &prior) continue;
    std::vector<pb::Cell> cells;
    for (const std::string& measure : metrics::Wf1Metrics()) {
      cells.push_back(runner::EstimateCell(runner::PairedDifference(evaluation, prior, measure)));
    }
    runner::AddRow(table, evaluation.method.info, cells);
  }
  for (const std::string& measure : metrics::Wf1Metrics()) {
    std::vector<Estimate> scores;
    scores.reserve(evaluations.size());
    for (const runner::Evaluation& evaluation : evaluations)
      scores.push_back(runner::Summary(evaluation, measure));
    runner::AddSeries(figure, measure, {}, scores);
  }
}

absl::Status AddWf1Galleries(Context& context, const std::vector<runner::Evaluation>& evaluations) {
  std::vector<const runner::Evaluation*> leaders;
  for (const runner::Evaluation& evaluation : evaluations) {
    if (!evaluation.method.info.blind && !evaluation.items().empty())
      leaders.push_back(&evaluation);
  }
  std::ranges::stable_sort(leaders, std::greater(), [](const runner::Evaluation* evaluation) {
    return Mean(evaluation->measure("wf1_calibrated").per_image);
  });
  leaders.resize(std::min<size_t>(leaders.size(), context.BySize(1, kGalleries, kGalleries)));
  for (const runner::Evaluation* leader : leaders)
    RETURN_IF_ERROR(AddCaseGallery(context, *leader));
  return absl::OkStatus();
}

}  // namespace symbench::benchmark
