// A data set together with what single people said about it.

#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "datasets/boxes.h"
#include "datasets/dataset.h"
#include "datasets/ratings.h"
#include "human_studies/ceiling.h"

namespace symbench::human_studies {

struct Study {
  datasets::DatasetPtr dataset{};
  std::filesystem::path folder{};            // Empty for a generated set.
  std::vector<datasets::Ratings> ratings{};  // For each image; empty if there is no ratings.csv.
  std::optional<datasets::Annotations> boxes{};
  std::string scale_note{};  // A sentence that states the scale of the ratings.
};

// Finds the data set as OpenDataset does, and reads the ratings.csv and boxes.csv in its folder.
absl::StatusOr<Study> OpenStudy(const std::string& name, const std::filesystem::path& data_folder,
                                std::optional<datasets::RatingScale> scale = std::nullopt);

// The images that have a rating.
datasets::DatasetPtr RatedImages(const Study& study);

// For each item of `part`, its position in the study's data set.
std::vector<int> PositionsIn(const Study& study, const datasets::Dataset& part);

// The ratings of the images of `part`, numbered as in `part`.
std::vector<ImageRatings> RatingsOf(const Study& study, const datasets::Dataset& part);

// For each region of the consensus, how many boxes each person who saw the image gave it.
absl::StatusOr<std::vector<ImageRatings>> VotesByRater(const Study& study);

}  // namespace symbench::human_studies
