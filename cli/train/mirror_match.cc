#include "cli/train/mirror_match.h"

#include <functional>
#include <iostream>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "cli/train/loss_curve.h"
#include "core/parallel.h"
#include "core/status_macros.h"
#include "detectors/mirror_match/trainer.h"
#include "io/hub/hub.h"
#include "runner/catalogue.h"

namespace symbench {
namespace {

using mirror_match::FoldOutcome, mirror_match::FoldRequest, mirror_match::Syllabus,
    mirror_match::SyllabusRequest;

absl::Status TrainAndTell(const FoldRequest& request, const Syllabus& syllabus) {
  ASSIGN_OR_RETURN(const FoldOutcome outcome, TrainFold(request, syllabus));
  const bool fresh = !outcome.history.losses.empty();
  std::string line = absl::StrCat(
      fresh ? "Wrote " : "Already trained: ", request.output.path.string(), "; validation:");
  for (const auto& [note, value] : outcome.lineage.notes) {
    std::string_view name = note;
    if (absl::ConsumePrefix(&name, "validation_"))
      absl::StrAppend(&line, " ", name, "=", value.substr(0, 6));
  }
  std::cout << line + "\n" << std::flush;
  if (!fresh) return absl::OkStatus();
  return WriteLossCurve(outcome.history, request.design.schedule, request.output.path);
}

}  // namespace

absl::Status TrainMirrorMatch(const TrainFlags& flags, const Shared& shared) {
  if (!flags.start.empty() || flags.threads != 1 ||
      (flags.precision != "fastest" && flags.precision != "float32")) {
    return absl::InvalidArgumentError(flags.recipe +
                                      " trains from nothing, in float32, one thread a fold: leave "
                                      "out --start, --precision and --threads");
  }
  ASSIGN_OR_RETURN(const Settings changes, ChangesOf(flags));
  SyllabusRequest wanted = {
      .token_folder = std::filesystem::path(flags.out) / "tokens",
      .for_each = [&](int count, const std::function<absl::Status(int)>& body) {
        return ForEachItem("preparing", count, shared.work, body);
      }};
  ASSIGN_OR_RETURN(wanted.design, mirror_match::FindDesign(flags.recipe, changes));
  ASSIGN_OR_RETURN(wanted.dataset, OpenDataset(flags.dataset.empty() ? "pix2per" : flags.dataset,
                                               shared.data_folder));
  if (!wanted.dataset->info().labels_axes) {
    return absl::InvalidArgumentError(
        absl::StrCat("the data set '", wanted.dataset->info().name, "' has no axes to learn"));
  }
  if (wanted.design.blocks > 0) RETURN_IF_ERROR(FetchHubModel(mirror_match::kBackbone).status());
  if (std::error_code ignored;
      std::filesystem::is_directory(shared.data_folder / "photos", ignored)) {
    wanted.photos = shared.data_folder / "photos";
  } else {
    std::cerr << "symbench: the data folder has no photos/, so generated scenes are painted\n";
  }
  std::vector<FoldRequest> runs;
  for (const std::optional<int> fold : FoldsOf(flags)) {
    ASSIGN_OR_RETURN(const Split split,
                     SplitForTraining(*wanted.dataset, fold, wanted.design.validate_every));
    wanted.training.insert(split.training.begin(), split.training.end());
    wanted.validation.insert(split.validation.begin(), split.validation.end());
    runs.push_back({wanted.design, fold, split, OutputOf(flags, fold), flags.device});
  }
  ASSIGN_OR_RETURN(const Syllabus syllabus, PrepareSyllabus(wanted));
  return ParallelFor(static_cast<int>(runs.size()), flags.device == "cpu" ? shared.work.jobs : 1,
                     [&](int i) { return TrainAndTell(runs[i], syllabus); });
}

}  // namespace symbench
