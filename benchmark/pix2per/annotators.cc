#include <array>
#include <span>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/pix2per/experiments.h"
#include "benchmark/pix2per/paper.h"
#include "core/status_macros.h"
#include "human_studies/participants.h"
#include "human_studies/study.h"
#include "runner/result_builders.h"

namespace symbench::benchmark {
namespace {

constexpr std::array<int, 7> kGroups = {1, 2, 3, 5, 10, 15, 25};
constexpr std::array<double, 3> kOnePerson = {0.388, 0.397, 0.392};  // Art, natural, all.

struct ImageScores {
  double one_person = kUndefined;
  std::array<double, kGroups.size()> pooled{};
  std::array<double, kGroups.size()> agreed{};
};

ImageScores ScoreImage(std::vector<datasets::Drawing> drawings, cv::Size size, Random& random) {
  ImageScores scores;
  scores.pooled.fill(kUndefined);
  scores.agreed.fill(kUndefined);
  if (drawings.empty()) return scores;
  random.Shuffle(drawings);
  scores.one_person = human_studies::ScoreAgainstOthers(drawings, 0, size);
  const size_t half = drawings.size() / 2;
  const Truth others =
      datasets::TruthOf(datasets::FindConsensus(std::span(drawings).subspan(half), size), size);
  for (size_t i = 0; i < kGroups.size() && kGroups[i] <= static_cast<int>(half); ++i) {
    const auto group = std::span(drawings).first(kGroups[i]);
    std::vector<TrueAxis> boxes;
    for (const datasets::Drawing& drawing : group)
      boxes.insert(boxes.end(), drawing.boxes.begin(), drawing.boxes.end());
    scores.pooled[i] = human_studies::ScoreBoxes(boxes, others);
    scores.agreed[i] = human_studies::ScoreBoxes(
        datasets::TruthOf(datasets::FindConsensus(group, size), size).axes, others);
  }
  return scores;
}

template <typename Score>
Estimate MeanScore(const std::vector<ImageScores>& images, const Score& score) {
  std::vector<double> values(images.size());
  for (size_t i = 0; i < images.size(); ++i) values[i] = score(images[i], i);
  return EstimateMean(values);
}

void AddOnePerson(pb::Experiment& section, const human_studies::Study& study,
                  const datasets::Dataset& dataset, const std::vector<ImageScores>& images) {
  std::vector<pb::Cell> cells;
  for (const std::string subset : {"art", "natural", ""}) {
    const Estimate score = MeanScore(images, [&](const ImageScores& scores, size_t i) {
      return subset.empty() || dataset.info().items[i].subset == subset ? scores.one_person
                                                                        : kUndefined;
    });
    cells.push_back(runner::Comparable(
        runner::EstimateCell(score), kOnePerson[cells.size()],
        study.boxes ? "The boxes given, against our consensus of the other participants."
                    : "Simulated participants: the real ones' boxes are not published."));
  }
  pb::Table& table = runner::AddTable(
      section, {.name = "one_person",
                .title = "Table 2's human row",
                .caption = "The official WF1 of one random participant for each image, "
                           "against the consensus of the others.",
                .row_heading = "",
                .columns = {"Art", "Natural", "All"}});
  pb::Row& row =
      runner::AddRow(table, study.boxes ? "One participant" : "One simulated participant", cells);
  if (study.boxes) row.set_kind(pb::Row::HUMAN);
}

void AddGroups(pb::Experiment& section, const std::string& people,
               const std::vector<ImageScores>& images) {
  const std::string title = "Agreement against the number of " + people;
  const std::string caption = "A group from one half of an image's " + people +
                              ", against the consensus of the other half.";
  const std::vector<std::string> columns = {"All their boxes", "Their consensus"};
  pb::Table& table = runner::AddTable(section, {.name = "groups",
                                                .title = title,
                                                .caption = caption,
                                                .row_heading = "Group",
                                                .columns = columns});
  std::vector<Estimate> pooled;
  std::vector<Estimate> agreed;
  for (size_t k = 0; k < kGroups.size(); ++k) {
    pooled.push_back(
        MeanScore(images, [&](const ImageScores& scores, size_t) { return scores.pooled[k]; }));
    agreed.push_back(
        MeanScore(images, [&](const ImageScores& scores, size_t) { return scores.agreed[k]; }));
    runner::AddRow(table, absl::StrCat(kGroups[k], " ", people),
                   {runner::EstimateCell(pooled[k]), runner::EstimateCell(agreed[k])});
  }
  pb::Figure& figure = runner::AddFigure(section, {.name = "groups",
                                                   .title = title,
                                                   .caption = caption,
                                                   .x_label = "Number of " + people,
                                                   .y_label = "WF1"});
  const std::vector<double> sizes(kGroups.begin(), kGroups.end());
  runner::AddSeries(figure, columns[0], sizes, pooled);
  runner::AddSeries(figure, columns[1], sizes, agreed);
  const Estimate gain = MeanScore(images, [](const ImageScores& scores, size_t) {
    return scores.agreed.back() - scores.pooled[0];
  });
  if (gain.n < 20) return;
  runner::AddClaim(
      section,
      "The consensus of 25 " + people + " agrees with the others better than one of them does.",
      gain.low > 0, "By " + runner::Describe(gain));
}

absl::Status RunPix2perAnnotators(Context& context) {
  ASSIGN_OR_RETURN(const human_studies::Study study,
                   human_studies::OpenStudy("pix2per", context.settings().data_folder));
  const datasets::DatasetPtr dataset =
      datasets::FixedSample(study.dataset, context.BySize(60, 400, 400));
  const std::vector<int> positions = human_studies::PositionsIn(study, *dataset);
  std::vector<ImageScores> images(dataset->size());
  RETURN_IF_ERROR(runner::ForEachItem(
      "participants", dataset->size(), context.settings().work, [&](int i) -> absl::Status {
        ASSIGN_OR_RETURN(const datasets::Sample sample, dataset->Load(i));
        const Truth& truth = sample.truth;
        Random random(1, dataset->info().items[i].name);
        images[i] = ScoreImage(
            study.boxes ? study.boxes->images[positions[i]]
                        : human_studies::SimulateParticipants(truth.axes, truth.size, {}, random),
            truth.size, random);
        return absl::OkStatus();
      }));
  if (!study.boxes) {
    context.Note(
        "These participants are simulated from the published votes, with a guessed jitter of the "
        "hand, so "
        "the figures say nothing firm about people. Real boxes in pix2per/boxes.csv take their "
        "place.");
  }
  AddOnePerson(context.section(), study, *dataset, images);
  AddGroups(context.section(), study.boxes ? "participants" : "simulated participants", images);
  return absl::OkStatus();
}

}  // namespace

Experiment Pix2perAnnotators() {
  return {.name = "pix2per_annotators",
          .title = "PIX2PER: one participant, and how many are enough",
          .summary =
              "Participants' boxes are clustered by DBSCAN, and people are scored against a "
              "consensus that leaves them out.",
          .citation = kPix2perCitation,
          .needs = {Pix2perNeed()},
          .run = RunPix2perAnnotators};
}

}  // namespace symbench::benchmark
