#include "runner/detect.h"

#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "datasets/image_files.h"
#include "io/csv.h"
#include "io/map_file.h"
#include "metrics/wf1.h"
#include "runner/predict.h"

namespace symbench::runner {
namespace {

namespace fs = std::filesystem;

fs::path MapPath(const fs::path& folder, const std::string& name) {
  return folder / (name + ".png");
}

absl::Status RefuseToOverwrite(const std::vector<DetectInput>& images, const fs::path& out) {
  const auto refusal = [](const fs::path& path) {
    return absl::FailedPreconditionError(
        path.string() +
        " is not from an earlier `detect`, and would be lost; choose another --out");
  };
  for (const fs::path& table : {out / "axes.csv", out / "centres.csv"}) {
    if (fs::exists(table) && !io::CsvTable::Read(table, {"image", "rank", "score"}).ok())
      return refusal(table);
  }
  if (fs::exists(out / "axes.csv")) return absl::OkStatus();
  for (const DetectInput& input : images) {
    if (fs::exists(MapPath(out, input.name))) return refusal(MapPath(out, input.name));
  }
  return absl::OkStatus();
}

// Writes one image's files, and gives its rows.
absl::StatusOr<Prediction> DetectOne(const Method& method, const DetectInput& input,
                                     const DetectOptions& options) {
  ASSIGN_OR_RETURN(datasets::Sample sample, input.load());
  // Decoding here finds a cut-off file even for a blind detector, and is not done again.
  RETURN_IF_ERROR(sample.image.KeepPixels());
  ASSIGN_OR_RETURN(
      const PredictionRequest request,
      PredictionRequest::Make(method, input.name, input.fold, sample, options.work.cache));
  ASSIGN_OR_RETURN(TimedPrediction timed, request.Run());
  Prediction& prediction = timed.prediction;

  ASSIGN_OR_RETURN(const cv::Mat1f map, metrics::MapOf(prediction, sample.image.size()));
  RETURN_IF_ERROR(io::WriteImage(MapPath(options.out, input.name), io::ToLevels(map)));
  const fs::path centre_map = MapPath(options.out / "centres", input.name);
  if (prediction.centre_map.empty()) {
    fs::remove(centre_map);
  } else {
    RETURN_IF_ERROR(io::WriteImage(centre_map, io::ToLevels(prediction.centre_map)));
  }

  AddListsFromMaps(prediction, method.max_results);
  ASSIGN_OR_RETURN(const cv::Mat pixels, sample.image.Pixels());
  if (options.inspect) RETURN_IF_ERROR(options.inspect(input.name, pixels, prediction));

  return Prediction{.axes = std::move(prediction.axes), .centres = std::move(prediction.centres)};
}

}  // namespace

absl::StatusOr<std::vector<DetectInput>> InputsIn(const std::vector<fs::path>& inputs,
                                                  const fs::path& out) {
  for (const fs::path& input : inputs) {
    std::error_code error;
    const fs::path folder = fs::is_directory(input) ? input : fs::absolute(input).parent_path();
    if (fs::equivalent(folder, out, error)) {
      return absl::InvalidArgumentError(absl::StrCat(
          out.string(), " holds the images, which maps could overwrite; choose another --out"));
    }
  }
  ASSIGN_OR_RETURN(const std::vector<datasets::ImageFile> files, datasets::FindImages(inputs, out));
  if (files.empty()) return absl::NotFoundError("no images in " + inputs.front().string());
  std::vector<DetectInput> images;
  images.reserve(files.size());
  for (const auto& [name, path] : files) {
    images.push_back({.name = name, .load = [path]() -> absl::StatusOr<datasets::Sample> {
                        ASSIGN_OR_RETURN(io::Image image, io::Image::Read(path));
                        return datasets::Sample{std::move(image)};
                      }});
  }
  return images;
}

std::vector<DetectInput> InputsOf(const datasets::DatasetPtr& dataset) {
  std::vector<DetectInput> images;
  for (int i = 0; const datasets::Item& item : dataset->info().items) {
    images.push_back(
        {item.name, item.fold, [dataset, index = i++] { return dataset->Load(index); }});
  }
  return images;
}

absl::StatusOr<DetectOutcome> DetectAll(const Method& method,
                                        const std::vector<DetectInput>& images,
                                        const DetectOptions& options) {
  RETURN_IF_ERROR(RefuseToOverwrite(images, options.out));
  ASSIGN_OR_RETURN(io::PredictionTables tables, io::ReadPredictionTables(options.out));
  // Tables come first, so that a killed run leaves a folder that the next one knows as its own.
  std::erase_if(tables,
                [&](const auto& row) { return !fs::exists(MapPath(options.out, row.first)); });
  for (const DetectInput& input : images) tables.erase(input.name);
  RETURN_IF_ERROR(io::WritePredictionTables(options.out, tables));
  // An old map without its rows would read as a finished prediction.
  for (const DetectInput& input : images) fs::remove(MapPath(options.out, input.name));

  std::vector<absl::StatusOr<Prediction>> results(images.size());
  RETURN_IF_ERROR(
      ForEachItem(method.info.name, static_cast<int>(images.size()), options.work, [&](int i) {
        results[i] = DetectOne(method, images[i], options);
        return absl::OkStatus();
      }));
  DetectOutcome outcome;
  for (size_t i = 0; i < images.size(); ++i) {
    if (results[i].ok()) {
      tables[images[i].name] = outcome.found[images[i].name] = *results[i];
    } else {
      outcome.failures.push_back(results[i].status());
    }
  }
  RETURN_IF_ERROR(io::WritePredictionTables(options.out, tables));
  return outcome;
}

}  // namespace symbench::runner
