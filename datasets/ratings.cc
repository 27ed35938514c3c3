#include "datasets/ratings.h"

#include <algorithm>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "core/statistics.h"
#include "core/status_macros.h"
#include "datasets/table_keys.h"

namespace symbench::datasets {
namespace {

constexpr double kMaxRating = 1e9;

bool IsWord(const std::string& cell) { return absl::ascii_isalpha(cell.front()); }

absl::StatusOr<double> ReadValue(const io::CsvTable& table, int row) {
  const std::string cell = table.Text(row, "rating");
  if (!IsWord(cell)) return table.Number(row, "rating", -kMaxRating, kMaxRating);
  const auto* const word = std::ranges::find(
      kRatingWords, absl::StrReplaceAll(absl::AsciiStrToLower(cell), {{" ", "_"}, {"-", "_"}}));
  if (word != kRatingWords.end()) return (word - kRatingWords.begin()) / 3.0;
  return table.Error(row, absl::StrCat("rating is '", cell, "'; expected a number, or one of ",
                                       absl::StrJoin(kRatingWords, ", ")));
}

void ScaleToUnit(std::vector<Ratings>& ratings) {
  double low = kMaxRating;
  double high = -kMaxRating;
  for (const Ratings& given_ratings : ratings) {
    for (const Rating& given : given_ratings) {
      low = std::min(low, given.value);
      high = std::max(high, given.value);
    }
  }
  for (Ratings& given_ratings : ratings) {
    for (Rating& given : given_ratings)
      given.value = high > low ? (given.value - low) / (high - low) : 0;
  }
}

}  // namespace

absl::StatusOr<std::vector<Ratings>> ReadRatings(const std::filesystem::path& path,
                                                 const std::vector<std::string>& images) {
  ASSIGN_OR_RETURN(const io::CsvTable table,
                   io::CsvTable::Read(path, {"image", "rater", "rating"}));
  ASSIGN_OR_RETURN(const Raters raters, ReadRaters(table));
  const NameIndex index(images);
  std::vector<Ratings> ratings(images.size());
  std::optional<bool> words;
  for (int row = 0; row < table.rows(); ++row) {
    ASSIGN_OR_RETURN(const int image, ImageOfRow(table, row, index));
    const std::string cell = table.Text(row, "rating");
    if (cell.empty()) continue;
    ASSIGN_OR_RETURN(const double value, ReadValue(table, row));
    if (words.value_or(IsWord(cell)) != IsWord(cell)) {
      return table.Error(row, absl::StrCat("rating is '", cell, "', but the ratings above it are ",
                                           *words ? "words" : "numbers", "; use one kind"));
    }
    words = IsWord(cell);
    ratings[image].push_back({raters.of_row[row], value});
  }
  if (!words) return absl::InvalidArgumentError(path.string() + " holds no ratings");
  if (!*words) ScaleToUnit(ratings);
  for (Ratings& given_ratings : ratings) std::ranges::sort(given_ratings);
  return ratings;
}

double MeanRating(const Ratings& given_ratings) {
  double sum = 0;
  for (const Rating& given : given_ratings) sum += given.value;
  return given_ratings.empty() ? kUndefined : sum / given_ratings.size();
}

}  // namespace symbench::datasets
