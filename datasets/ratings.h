// ratings.csv: how symmetric each rater found each image (image,rater,rating).

#pragma once

#include <array>
#include <compare>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "datasets/rating_scale.h"

namespace symbench::datasets {

// The answers of Suchan et al.'s study, which stand for 0, 1/3, 2/3 and 1.
inline constexpr std::array<std::string_view, 4> kRatingWords = {
    "not_symmetric", "somewhat_symmetric", "symmetric", "highly_symmetric"};

struct Rating {
  int rater = 0;  // Counted from 0.
  double value = 0;
  friend auto operator<=>(const Rating&, const Rating&) = default;
};

// All that was said about one thing, sorted. A rater may have answered more than once.
using Ratings = std::vector<Rating>;

struct StudyRatings {
  std::vector<Ratings> images{};  // The answers for each image, in [0, 1].
  std::string note{};             // A sentence that states the scale.
};

// Ratings are all words or all numbers. Numbers are scaled so that the low end of `scale` is 0 and
// its high end 1, and those outside it are no answers. Without a scale the ends are the file's
// lowest and highest, and a number that looks like a code for a missing answer is an error.
//
// An empty cell or NA is no answer. An unknown word or image is an error that names its line, and
// so is a file with no answer at all.
absl::StatusOr<StudyRatings> ReadRatings(const std::filesystem::path& path,
                                         const std::vector<std::string>& images,
                                         std::optional<RatingScale> scale = std::nullopt);

// Undefined for none.
double MeanRating(const Ratings& given_ratings);

}  // namespace symbench::datasets
