#include "cli/train/train_flags.h"

#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <set>
#include <span>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "core/statistics.h"
#include "datasets/dataset.h"
#include "detectors/neural/shipped.h"

namespace symbench {
namespace {

// A line for each validation, and between them a counter on a terminal.
auto ProgressLines(const std::string& name) {
  return [name, shown = size_t{0}](const nn::History& history, int steps) mutable {
    const bool validated = std::exchange(shown, history.scores.size()) != history.scores.size();
    const size_t done = history.losses.size();
    const bool terminal = isatty(STDERR_FILENO) != 0;
    if (done > 0 && (validated || terminal)) {
      std::cerr << absl::StrFormat(
          "%s%s: step %d of %d, loss %.4f%s", terminal ? "\33[K" : "", name, done, steps,
          Mean(std::span(history.losses).last(std::min<size_t>(done, 50))),
          validated ? absl::StrFormat(", validation %.3f\n", history.scores.back()) : "\r");
    }
    return absl::OkStatus();
  };
}

}  // namespace

absl::StatusOr<Settings> ChangesOf(const TrainFlags& flags) {
  return ParseSettings(absl::StrJoin(flags.settings, "\n"), "--set");
}

std::vector<std::optional<int>> FoldsOf(const TrainFlags& flags) {
  std::set<std::optional<int>> folds;
  for (const std::string& word : flags.folds) {
    for (int fold = 0; fold < kFolds; ++fold) {
      if (word == "all" || word == absl::StrCat(fold)) folds.insert(fold);
    }
    if (word == "none") folds.insert(std::nullopt);
  }
  return {folds.begin(), folds.end()};
}

RunOutput OutputOf(const TrainFlags& flags, std::optional<int> fold) {
  const std::string recipe = std::filesystem::path(flags.recipe).stem();
  const std::filesystem::path path =
      std::filesystem::path(flags.out) / WeightsFileName(recipe, fold);
  return {.path = path, .progress = ProgressLines(path.stem())};
}

}  // namespace symbench
