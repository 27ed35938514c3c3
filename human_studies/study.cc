#include "human_studies/study.h"

#include <algorithm>
#include <map>
#include <utility>

#include "core/status_macros.h"
#include "datasets/consensus.h"
#include "runner/catalogue.h"

namespace symbench {

namespace fs = std::filesystem;

absl::StatusOr<Study> OpenStudy(const std::string& name, const fs::path& data_folder) {
  Study study;
  ASSIGN_OR_RETURN(study.dataset, OpenDataset(name, data_folder));
  const std::vector<Item>& items = study.dataset->info().items;
  if (items.empty() || items[0].file_name.empty()) return study;
  study.folder = std::ranges::count(PresentFolders(data_folder), name) > 0 ? data_folder / name
                                                                           : fs::path(name);
  const std::vector<std::string> names = ItemNames(study.dataset->info());
  if (const fs::path path = study.folder / "ratings.csv"; fs::exists(path)) {
    ASSIGN_OR_RETURN(study.ratings, ReadRatings(path, names));
  }
  if (const fs::path path = study.folder / "boxes.csv"; fs::exists(path)) {
    ASSIGN_OR_RETURN(study.boxes, ReadBoxes(path, names));
  }
  return study;
}

DatasetPtr RatedImages(const Study& study) {
  std::vector<int> rated;
  for (int i = 0; i < std::ssize(study.ratings); ++i) {
    if (!study.ratings[i].empty()) rated.push_back(i);
  }
  return Select(study.dataset, std::move(rated));
}

std::vector<int> PositionsIn(const Study& study, const Dataset& part) {
  std::map<std::string, int> by_name;
  for (const Item& item : study.dataset->info().items) by_name.emplace(item.name, by_name.size());
  std::vector<int> positions;
  for (const Item& item : part.info().items) positions.push_back(by_name.at(item.name));
  return positions;
}

std::vector<Judged> RatingsOf(const Study& study, const Dataset& part) {
  std::vector<Judged> ratings;
  for (const int position : PositionsIn(study, part)) {
    ratings.push_back({static_cast<int>(ratings.size()), study.ratings[position]});
  }
  return ratings;
}

absl::StatusOr<std::vector<Judged>> VotesByRater(const Study& study) {
  std::vector<Judged> regions;
  for (int i = 0; study.boxes && i < study.dataset->size(); ++i) {
    ASSIGN_OR_RETURN(const Sample sample, study.dataset->Load(i));
    const std::vector<Drawing>& drawings = study.boxes->images[i];
    for (const Cluster& cluster : FindConsensus(drawings, sample.truth.size)) {
      Judged& region = regions.emplace_back(Judged{.image = i});
      for (const Drawing& drawing : drawings) {
        region.answers.push_back({drawing.rater, static_cast<double>(std::ranges::count(
                                                     cluster.raters, drawing.rater))});
      }
    }
  }
  return regions;
}

}  // namespace symbench
