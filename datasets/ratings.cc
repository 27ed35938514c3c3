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

namespace symbench {
namespace {

constexpr double kMostRating = 1e9;

bool IsWord(const std::string& cell) { return absl::ascii_isalpha(cell.front()); }

absl::StatusOr<double> ReadValue(const CsvTable& table, int row) {
  const std::string cell = table.Text(row, "rating");
  if (!IsWord(cell)) return table.Number(row, "rating", -kMostRating, kMostRating);
  const auto* const word = std::ranges::find(
      kRatingWords, absl::StrReplaceAll(absl::AsciiStrToLower(cell), {{" ", "_"}, {"-", "_"}}));
  if (word != kRatingWords.end()) return (word - kRatingWords.begin()) / 3.0;
  return table.Error(row, absl::StrCat("rating is '", cell, "'; expected a number, or one of ",
                                       absl::StrJoin(kRatingWords, ", ")));
}

void ScaleToUnit(std::vector<Answers>& ratings) {
  double low = kMostRating;
  double high = -kMostRating;
  for (const Answers& answers : ratings) {
    for (const Answer& answer : answers) {
      low = std::min(low, answer.value);
      high = std::max(high, answer.value);
    }
  }
  for (Answers& answers : ratings) {
    for (Answer& answer : answers)
      answer.value = high > low ? (answer.value - low) / (high - low) : 0;
  }
}

}  // namespace

absl::StatusOr<std::vector<Answers>> ReadRatings(const std::filesystem::path& path,
                                                 const std::vector<std::string>& images) {
  ASSIGN_OR_RETURN(const CsvTable table, CsvTable::Read(path, {"image", "rater", "rating"}));
  ASSIGN_OR_RETURN(const Raters raters, ReadRaters(table));
  const NameIndex index(images);
  std::vector<Answers> ratings(images.size());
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
  for (Answers& answers : ratings) std::ranges::sort(answers);
  return ratings;
}

double MeanAnswer(const Answers& answers) {
  double sum = 0;
  for (const Answer& answer : answers) sum += answer.value;
  return answers.empty() ? kUndefined : sum / answers.size();
}

}  // namespace symbench
