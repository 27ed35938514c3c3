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

// As R, pandas, spreadsheets and databases write it.
bool IsNoAnswer(const std::string& cell) {
  constexpr std::array kWords = {"", "na", "n/a", "#n/a", "<na>", "nan", "null"};
  return std::ranges::count(kWords, absl::AsciiStrToLower(cell)) > 0;
}

struct Response {
  int row = 0;
  int image = 0;
  double value = 0;
};

absl::StatusOr<RatingScale> ScaleOf(const io::CsvTable& table,
                                    const std::vector<Response>& responses) {
  std::vector<double> values(responses.size());
  std::ranges::transform(responses, values.begin(), &Response::value);
  const RatingScale scale = LikelyScale(std::move(values));
  for (const Response& response : responses) {
    if (scale.Has(response.value)) continue;
    return table.Error(response.row, absl::StrCat("rating is ", response.value,
                                                  ", far from the others, which run from ",
                                                  scale.low, " to ", scale.high,
                                                  ". If it stands for no answer, empty the cell; "
                                                  "or state the scale with --scale LOW,HIGH"));
  }
  return scale;
}

}  // namespace

absl::StatusOr<StudyRatings> ReadRatings(const std::filesystem::path& path,
                                         const std::vector<std::string>& images,
                                         std::optional<RatingScale> scale) {
  ASSIGN_OR_RETURN(const io::CsvTable table,
                   io::CsvTable::Read(path, {"image", "rater", "rating"}));
  ASSIGN_OR_RETURN(const Raters raters, ReadRaters(table));
  NameIndex index(images);
  std::vector<Response> responses;
  bool words = false;
  for (int row = 0; row < table.rows(); ++row) {
    ASSIGN_OR_RETURN(const int image, ImageOfRow(table, row, index));
    const std::string cell = table.Text(row, "rating");
    if (IsNoAnswer(cell)) continue;
    ASSIGN_OR_RETURN(const double value, ReadValue(table, row));
    if (!responses.empty() && words != IsWord(cell)) {
      return table.Error(row, absl::StrCat("rating is '", cell, "', but the ratings above it are ",
                                           words ? "words" : "numbers", "; use one kind"));
    }
    words = IsWord(cell);
    responses.push_back({row, image, value});
  }
  if (responses.empty()) return absl::InvalidArgumentError(path.string() + " holds no ratings");

  RatingScale ends = words ? RatingScale() : scale.value_or(RatingScale());
  if (!words && !scale) {
    ASSIGN_OR_RETURN(ends, ScaleOf(table, responses));
  }
  const size_t outside =
      std::erase_if(responses, [&](const Response& response) { return !ends.Has(response.value); });
  if (outside >= responses.size()) {
    return absl::InvalidArgumentError(
        absl::StrCat(path.string(), ": ", outside, " of ", outside + responses.size(),
                     " ratings are outside the scale from ", ends.low, " to ", ends.high));
  }
  StudyRatings ratings = {.images = std::vector<Ratings>(images.size())};
  for (const auto& [row, image, value] : responses) {
    ratings.images[image].push_back(
        {raters.of_row[row],
         ends.high > ends.low ? (value - ends.low) / (ends.high - ends.low) : 0});
  }
  for (Ratings& given : ratings.images) std::ranges::sort(given);
  ratings.note = words
                     ? "The scale of the ratings is four words, which stand for 0, 1/3, 2/3 and 1."
                     : absl::StrCat("The scale of the ratings is ", ends.low, " to ", ends.high,
                                    scale ? ", as stated" : ", the file's lowest and highest",
                                    ", and is shown as 0 to 1.");
  if (outside > 0)
    absl::StrAppend(&ratings.note, " Ratings outside it count as no answer, ", outside, " in all.");
  return ratings;
}

double MeanRating(const Ratings& given_ratings) {
  double sum = 0;
  for (const Rating& given : given_ratings) sum += given.value;
  return given_ratings.empty() ? kUndefined : sum / given_ratings.size();
}

}  // namespace symbench::datasets
