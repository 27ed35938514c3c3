#include "core/names.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"

namespace symbench {
namespace {

// Levenshtein's distance, ignoring letter case.
int EditDistance(std::string_view from, std::string_view to) {
  std::vector<int> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    int diagonal = row[0]++;
    for (size_t j = 0; j < to.size(); ++j) {
      const int replace = diagonal + (absl::ascii_tolower(letter) != absl::ascii_tolower(to[j]));
      diagonal = std::exchange(row[j + 1], std::min({replace, row[j] + 1, row[j + 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

absl::Status UnknownName(std::string_view kind, std::string_view name,
                         std::vector<std::string> known) {
  std::ranges::stable_sort(known, {}, [&](const std::string& candidate) {
    return std::pair(candidate.find(name) == std::string::npos, EditDistance(name, candidate));
  });
  known.resize(std::min<size_t>(known.size(), 3));
  return absl::NotFoundError(
      absl::StrCat("unknown ", kind, " '", name, "'; the nearest are ", ListNames(known)));
}

std::string ListNames(const std::vector<std::string>& names) {
  constexpr size_t kShown = 10;
  std::string text;
  for (size_t i = 0; i < std::min(names.size(), kShown); ++i) {
    absl::StrAppend(&text, i == 0 ? "'" : ", '", names[i], "'");
  }
  if (names.size() > kShown) absl::StrAppend(&text, " and ", names.size() - kShown, " more");
  return text;
}

}  // namespace symbench
