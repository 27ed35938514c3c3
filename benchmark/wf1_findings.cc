#include "benchmark/wf1_findings.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "absl/strings/str_format.h"
#include "benchmark/findings.h"
#include "core/status_macros.h"
#include "io/drawing.h"
#include "metrics/wf1.h"
#include "runner/predict.h"

namespace symbench {
namespace {

constexpr int kGalleries = 3;
constexpr int kCasesAtEachEnd = 4;
constexpr int kThumbnailPx = 300;

absl::Status DrawCase(const Evaluation& evaluation, int image, const Cache& cache,
                      pb::Gallery::Picture& picture) {
  const Item& item = evaluation.items()[image];
  ASSIGN_OR_RETURN(Sample sample, evaluation.dataset->Load(image));
  ASSIGN_OR_RETURN(const TimedPrediction timed, Predict(evaluation.candidate, item, sample, cache));
  ASSIGN_OR_RETURN(const cv::Mat1f map, MapOf(timed.prediction, sample.truth.size));
  ASSIGN_OR_RETURN(const cv::Mat pixels, sample.picture.Pixels());
  picture.set_jpeg(EncodeImage(DrawErrors(pixels, map, sample.truth, kThumbnailPx), ".jpg"));
  picture.set_caption(
      absl::StrFormat("WF1 %.3f: %s", evaluation.measure("wf1").per_image[image], item.name));
  return absl::OkStatus();
}

absl::Status AddGallery(Workbench& bench, const Evaluation& evaluation) {
  const std::vector<double>& scores = evaluation.measure("wf1").per_image;
  std::vector<int> cases(scores.size());
  std::iota(cases.begin(), cases.end(), 0);
  std::ranges::stable_sort(cases, std::greater(), [&](int image) { return scores[image]; });
  if (std::ssize(cases) > 2 * kCasesAtEachEnd) {
    cases.erase(cases.begin() + kCasesAtEachEnd, cases.end() - kCasesAtEachEnd);
  }
  pb::Gallery& gallery = *bench.findings().add_galleries();
  gallery.set_title("Best and worst cases: " + evaluation.name());
  gallery.set_caption("From the highest WF1 to the lowest.");
  for (const auto& [label, rgb] :
       {std::pair("hit", kHitColour), std::pair("false alarm", kFalseAlarmColour),
        std::pair("miss", kMissColour)}) {
    pb::Gallery::Key& key = *gallery.add_legend();
    key.set_label(label);
    key.set_rgb(rgb);
  }
  std::vector<pb::Gallery::Picture> pictures(cases.size());
  const WorkOptions& work = bench.settings().work;
  RETURN_IF_ERROR(ForEachItem("gallery", static_cast<int>(cases.size()), work, [&](int i) {
    return DrawCase(evaluation, cases[i], work.cache, pictures[i]);
  }));
  gallery.mutable_pictures()->Assign(pictures.begin(), pictures.end());
  return absl::OkStatus();
}

}  // namespace

std::vector<std::string> Wf1Metrics() { return {"wf1", "wf1_calibrated", "wf1_segments"}; }

std::vector<pb::Cell> SubsetCells(const Evaluation& evaluation, const std::string& measure,
                                  const std::vector<std::string>& subsets) {
  std::vector<pb::Cell> cells;
  cells.reserve(subsets.size() + 1);
  for (const std::string& subset : subsets) {
    cells.push_back(EstimateCell(Summary(evaluation, measure, subset)));
  }
  cells.push_back(EstimateCell(Summary(evaluation, measure)));
  return cells;
}

void AddWf1Comparison(pb::Experiment& findings, const std::vector<Evaluation>& evaluations) {
  const Evaluation& prior = *FindEvaluation(evaluations, "label_prior");
  pb::Table& table = AddTable(
      findings, {.name = "lead",
                 .title = "Lead over the blind label_prior",
                 .caption = "Paired differences on the same images. A detector has shown that it "
                            "sees symmetry only where the interval lies above 0.",
                 .columns = Wf1Metrics()});
  pb::Figure& figure =
      AddFigure(findings, {.name = "scores",
                           .title = "All three protocols",
                           .caption = "Means over each detector's images, with 95 % intervals.",
                           .kind = pb::Figure::INTERVALS,
                           .x_label = "WF1"});
  for (const Evaluation& evaluation : evaluations) {
    figure.add_categories(evaluation.name());
    if (&evaluation == &prior) continue;
    std::vector<pb::Cell> cells;
    for (const std::string& measure : Wf1Metrics()) {
      cells.push_back(EstimateCell(PairedDifference(evaluation, prior, measure)));
    }
    AddRow(table, evaluation.candidate.info, cells);
  }
  for (const std::string& measure : Wf1Metrics()) {
    std::vector<Estimate> scores;
    scores.reserve(evaluations.size());
    for (const Evaluation& evaluation : evaluations) scores.push_back(Summary(evaluation, measure));
    AddSeries(figure, measure, {}, scores);
  }
}

absl::Status AddWf1Galleries(Workbench& bench, const std::vector<Evaluation>& evaluations) {
  std::vector<const Evaluation*> leaders;
  for (const Evaluation& evaluation : evaluations) {
    if (!evaluation.candidate.info.blind && !evaluation.items().empty())
      leaders.push_back(&evaluation);
  }
  std::ranges::stable_sort(leaders, std::greater(), [](const Evaluation* evaluation) {
    return Mean(evaluation->measure("wf1_calibrated").per_image);
  });
  leaders.resize(std::min<size_t>(leaders.size(), bench.BySize(1, kGalleries, kGalleries)));
  for (const Evaluation* leader : leaders) RETURN_IF_ERROR(AddGallery(bench, *leader));
  return absl::OkStatus();
}

}  // namespace symbench
