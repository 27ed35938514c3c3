// The part of detect.h that writes a predictions folder.

#include "analysis/symmetries.h"
#include "api/detect.h"
#include "core/status_macros.h"
#include "io/image.h"
#include "reports/catalogue.h"
#include "reports/overlay.h"
#include "runner/resumption.h"

namespace symbench::api {
namespace {

namespace fs = std::filesystem;

constexpr char kOverlayFolder[] = "overlays";

std::vector<fs::path> RecogniseDetectOutput(const fs::path& folder) {
  std::vector<fs::path> files =
      runner::RecognisePredictions(folder, {kOverlayFolder, reports::kThumbnailFolder});
  std::ranges::copy(reports::Catalogue::Recognise(folder), std::back_inserter(files));
  return files;
}

}  // namespace

absl::StatusOr<runner::DetectOutcome> DetectToFolder(const runner::Method& method,
                                                     const std::vector<runner::DetectInput>& images,
                                                     const PredictionsOutput& output,
                                                     const Options& options) {
  std::vector<fs::path> inputs = output.inputs;
  for (const runner::DetectInput& image : images) inputs.emplace_back(image.source);
  platform::OutputFolder out(output.folder, {"predictions", RecogniseDetectOutput}, inputs);

  reports::Catalogue catalogue;
  runner::ExtraOutput extra = {.image_folders = {kOverlayFolder, reports::kThumbnailFolder}};
  if (output.overlays) extra.written_folders.emplace_back(kOverlayFolder);
  if (output.catalogue) extra.written_folders.emplace_back(reports::kThumbnailFolder);
  extra.draw = [&](const std::string& name, const cv::Mat& pixels, const Prediction& prediction) {
    platform::Files files;
    if (output.catalogue) {
      const Prediction confirmed = analysis::ConfirmedSymmetries(pixels, prediction);
      files = catalogue.Add(name, pixels, confirmed,
                            analysis::SummariseSymmetries(confirmed, pixels.size()));
    }
    if (output.overlays)
      files[fs::path(kOverlayFolder) / (name + ".jpg")] =
          io::EncodeImage(reports::DrawOverlay(pixels, prediction), ".jpg");
    return files;
  };
  // An earlier catalogue must not keep its rows for images whose results are replaced.
  extra.summarise = [&](const std::vector<std::string>& names) -> absl::StatusOr<platform::Files> {
    if (!output.catalogue && reports::Catalogue::Recognise(output.folder).size() < 2)
      return platform::Files();
    return catalogue.Merge(out, names);
  };

  const runner::Method resumable =
      runner::Resumable(method, fs::absolute(output.folder).string(), options.work.cache);
  ASSIGN_OR_RETURN(runner::DetectOutcome outcome,
                   runner::DetectAll(resumable, images, out, options.work, extra));
  resumable.end_run();
  return outcome;
}

}  // namespace symbench::api
