#include "human_studies/agreed_set.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "core/status_macros.h"
#include "human_studies/participants.h"
#include "io/csv.h"

namespace symbench {
namespace {

class Relabelled : public Dataset {
 public:
  Relabelled(DatasetPtr pictures, std::vector<Truth> truths)
      : Dataset({.name = pictures->info().name, .items = pictures->info().items}),
        pictures_(std::move(pictures)),
        truths_(std::move(truths)) {}

  absl::StatusOr<Sample> Load(int index) const override {
    ASSIGN_OR_RETURN(Sample sample, pictures_->Load(index));
    sample.truth = truths_[index];
    return sample;
  }

 private:
  DatasetPtr pictures_;
  std::vector<Truth> truths_;
};

}  // namespace

absl::StatusOr<AgreedSet> Agree(const Study& study, const ConsensusOptions& options,
                                const WorkOptions& work) {
  const std::vector<std::vector<Drawing>>& images = study.boxes->images;
  std::vector<Truth> truths(images.size());
  std::vector<std::vector<double>> scores(images.size());  // One for each drawing.
  RETURN_IF_ERROR(ForEachItem("consensus", std::ssize(images), work, [&](int i) -> absl::Status {
    ASSIGN_OR_RETURN(const Sample sample, study.dataset->Load(i));
    const cv::Size size = sample.truth.size;
    truths[i] = TruthOf(FindConsensus(images[i], size, options), size);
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
  agreed.dataset = Select(std::make_shared<Relabelled>(study.dataset, std::move(truths)), seen);
  return agreed;
}

std::string RatersCsv(const AgreedSet& agreed) {
  std::string csv = "rater,boxes,images,wf1,low,high\n";
  for (const auto& [name, boxes, wf1] : agreed.raters) {
    csv += CsvLine({CsvText(name), CsvNumber(boxes), CsvNumber(wf1.n), CsvNumber(wf1.value),
                    CsvNumber(wf1.low), CsvNumber(wf1.high)});
  }
  return csv;
}

}  // namespace symbench
