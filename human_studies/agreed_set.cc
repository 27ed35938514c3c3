#include "human_studies/agreed_set.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "core/status_macros.h"
#include "human_studies/participants.h"
#include "io/csv.h"

namespace symbench::human_studies {
namespace {

class Relabelled : public datasets::Dataset {
 public:
  Relabelled(datasets::DatasetPtr images, std::vector<Truth> truths)
      : datasets::Dataset({.name = images->info().name, .items = images->info().items}),
        images_(std::move(images)),
        truths_(std::move(truths)) {}

  absl::StatusOr<datasets::Sample> Load(int index) const override {
    ASSIGN_OR_RETURN(datasets::Sample sample, images_->Load(index));
    sample.truth = truths_[index];
    return sample;
  }

 private:
  datasets::DatasetPtr images_;
  std::vector<Truth> truths_;
};

}  // namespace

absl::StatusOr<AgreedSet> Agree(const Study& study, const datasets::ConsensusOptions& options,
                                const runner::WorkOptions& work) {
  const std::vector<std::vector<datasets::Drawing>>& images = study.boxes->images;
  std::vector<Truth> truths(images.size());
  std::vector<std::vector<double>> scores(images.size());  // One for each drawing.
  RETURN_IF_ERROR(
      runner::ForEachItem("consensus", std::ssize(images), work, [&](int i) -> absl::Status {
        ASSIGN_OR_RETURN(const datasets::Sample sample, study.dataset->Load(i));
        const cv::Size size = sample.truth.size;
        truths[i] = datasets::TruthOf(datasets::FindConsensus(images[i], size, options), size);
        for (int who = 0; who < std::ssize(images[i]); ++who) {
          scores[i].push_back(ScoreAgainstOthers(images[i], who, size, options));
        }
        return absl::OkStatus();
      }));

  AgreedSet agreed;
  for (const std::string& name : study.boxes->raters) agreed.raters.push_back({name});
  std::vector<std::vector<double>> by_rater(agreed.raters.size());
  std::vector<int> seen;
  int clustered = 0;
  for (int i = 0; i < std::ssize(images); ++i) {
    if (images[i].empty()) continue;
    seen.push_back(i);
    for (size_t who = 0; who < images[i].size(); ++who) {
      const auto& [rater, boxes] = images[i][who];
      agreed.boxes += std::ssize(boxes);
      agreed.raters[rater].boxes += std::ssize(boxes);
      by_rater[rater].push_back(scores[i][who]);
    }
    std::erase_if(scores[i], [](double score) { return std::isnan(score); });
    agreed.image_scores.push_back(Mean(scores[i]));
    agreed.axes += std::ssize(truths[i].axes);
    for (const TrueAxis& axis : truths[i].axes) clustered += static_cast<int>(axis.votes);
  }
  agreed.outliers = agreed.boxes - clustered;
  for (size_t i = 0; i < by_rater.size(); ++i) agreed.raters[i].wf1 = EstimateMean(by_rater[i]);
  agreed.dataset =
      datasets::Select(std::make_shared<Relabelled>(study.dataset, std::move(truths)), seen);
  return agreed;
}

std::string RatersCsv(const AgreedSet& agreed) {
  std::string csv = "rater,boxes,images,wf1,low,high\n";
  for (const auto& [name, boxes, wf1] : agreed.raters) {
    csv += io::CsvLine({io::CsvText(name), io::CsvNumber(boxes), io::CsvNumber(wf1.n),
                        io::CsvNumber(wf1.value), io::CsvNumber(wf1.low), io::CsvNumber(wf1.high)});
  }
  return csv;
}

}  // namespace symbench::human_studies
