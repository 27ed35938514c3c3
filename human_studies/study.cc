#include "human_studies/study.h"

#include <algorithm>
#include <map>
#include <utility>

#include "core/status_macros.h"
#include "datasets/consensus.h"
#include "runner/find_dataset.h"

namespace symbench::human_studies {

namespace fs = std::filesystem;

absl::StatusOr<Study> OpenStudy(const std::string& name, const fs::path& data_folder,
                                std::optional<datasets::RatingScale> scale) {
  Study study;
  ASSIGN_OR_RETURN(study.dataset, runner::OpenDataset(name, data_folder));
  const std::vector<datasets::Item>& items = study.dataset->info().items;
  if (items.empty() || items[0].path.empty()) return study;
  study.folder = std::ranges::count(runner::PresentFolders(data_folder), name) > 0
                     ? data_folder / name
                     : fs::path(name);
  const std::vector<std::string> names = datasets::ItemNames(study.dataset->info());
  if (const fs::path path = study.folder / "ratings.csv"; fs::exists(path)) {
    ASSIGN_OR_RETURN(datasets::StudyRatings ratings, datasets::ReadRatings(path, names, scale));
    study.ratings = std::move(ratings.images);
    study.scale_note = std::move(ratings.note);
  }
  if (const fs::path path = study.folder / "boxes.csv"; fs::exists(path)) {
    ASSIGN_OR_RETURN(study.boxes, datasets::ReadBoxes(path, names));
  }
  return study;
}

datasets::DatasetPtr RatedImages(const Study& study) {
  std::vector<int> rated;
  for (int i = 0; i < std::ssize(study.ratings); ++i) {
    if (!study.ratings[i].empty()) rated.push_back(i);
  }
  return datasets::Select(study.dataset, std::move(rated));
}

std::vector<int> PositionsIn(const Study& study, const datasets::Dataset& part) {
  std::map<std::string, int> by_name;
  for (const datasets::Item& item : study.dataset->info().items)
    by_name.emplace(item.name, by_name.size());
  std::vector<int> positions;
  for (const datasets::Item& item : part.info().items) positions.push_back(by_name.at(item.name));
  return positions;
}

std::vector<ImageRatings> RatingsOf(const Study& study, const datasets::Dataset& part) {
  std::vector<ImageRatings> ratings;
  for (const int position : PositionsIn(study, part)) {
    ratings.push_back({static_cast<int>(ratings.size()), study.ratings[position]});
  }
  return ratings;
}

absl::StatusOr<std::vector<ImageRatings>> VotesByRater(const Study& study) {
  std::vector<ImageRatings> regions;
  for (int i = 0; study.boxes && i < study.dataset->size(); ++i) {
    ASSIGN_OR_RETURN(const datasets::Sample sample, study.dataset->Load(i));
    const std::vector<datasets::Drawing>& drawings = study.boxes->images[i];
    for (const datasets::Cluster& cluster : datasets::FindConsensus(drawings, sample.truth.size)) {
      ImageRatings& region = regions.emplace_back(ImageRatings{.image = i});
      for (const datasets::Drawing& drawing : drawings) {
        region.given_ratings.push_back({drawing.rater, static_cast<double>(std::ranges::count(
                                                           cluster.raters, drawing.rater))});
      }
    }
  }
  return regions;
}

}  // namespace symbench::human_studies
