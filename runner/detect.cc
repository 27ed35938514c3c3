#include "runner/detect.h"

#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "io/csv.h"
#include "io/drawing.h"
#include "io/map_file.h"
#include "io/picture_files.h"
#include "metrics/competition/centre_peaks.h"
#include "metrics/map_segments.h"
#include "metrics/wf1.h"
#include "runner/predict.h"

namespace symbench {
namespace {

namespace fs = std::filesystem;

fs::path MapPath(const fs::path& folder, const std::string& name) {
  return folder / (name + ".png");
}

absl::Status RefuseToOverwrite(const std::vector<Subject>& subjects, const fs::path& out) {
  const auto refusal = [](const fs::path& path) {
    return absl::FailedPreconditionError(
        path.string() +
        " is not from an earlier `detect`, and would be lost; choose another --out");
  };
  for (const fs::path& table : {out / "axes.csv", out / "centres.csv"}) {
    if (fs::exists(table) && !CsvTable::Read(table, {"image", "rank", "score"}).ok())
      return refusal(table);
  }
  if (fs::exists(out / "axes.csv")) return absl::OkStatus();
  for (const Subject& subject : subjects) {
    if (fs::exists(MapPath(out, subject.name))) return refusal(MapPath(out, subject.name));
  }
  return absl::OkStatus();
}

// Writes one picture's files, and gives its rows.
absl::StatusOr<Prediction> DetectOne(const Candidate& candidate, const Subject& subject,
                                     const DetectOptions& options) {
  ASSIGN_OR_RETURN(Sample sample, subject.load());
  // Decoding here finds a cut-off file even for a blind detector, and is not done again.
  RETURN_IF_ERROR(sample.picture.KeepPixels());
  ASSIGN_OR_RETURN(const Request request, Request::Make(candidate, subject.name, subject.fold,
                                                        sample, options.work.cache));
  ASSIGN_OR_RETURN(TimedPrediction timed, request.Run());
  Prediction& prediction = timed.prediction;

  ASSIGN_OR_RETURN(const cv::Mat1f map, MapOf(prediction, sample.picture.size()));
  RETURN_IF_ERROR(WriteImage(MapPath(options.out, subject.name), ToLevels(map)));
  const fs::path centre_map = MapPath(options.out / "centres", subject.name);
  if (prediction.centre_map.empty()) {
    fs::remove(centre_map);
  } else {
    RETURN_IF_ERROR(WriteImage(centre_map, ToLevels(prediction.centre_map)));
  }
  if (prediction.axes.empty())
    prediction.axes = MapToSegments(prediction.map, candidate.max_results);
  prediction.centres = CentresOf(prediction);
  if (std::ssize(prediction.centres) > candidate.max_results) {
    prediction.centres.resize(candidate.max_results);
  }
  ASSIGN_OR_RETURN(const cv::Mat pixels, sample.picture.Pixels());
  if (options.inspect) RETURN_IF_ERROR(options.inspect(subject.name, pixels, prediction));
  if (options.overlays) {
    RETURN_IF_ERROR(WriteImage(options.out / "overlays" / (subject.name + ".jpg"),
                               DrawOverlay(pixels, prediction)));
  }
  return Prediction{.axes = std::move(prediction.axes), .centres = std::move(prediction.centres)};
}

}  // namespace

absl::StatusOr<std::vector<Subject>> SubjectsIn(const std::vector<fs::path>& inputs,
                                                const fs::path& out) {
  for (const fs::path& input : inputs) {
    std::error_code error;
    const fs::path folder = fs::is_directory(input) ? input : fs::absolute(input).parent_path();
    if (fs::equivalent(folder, out, error)) {
      return absl::InvalidArgumentError(absl::StrCat(
          out.string(), " holds the pictures, which maps could overwrite; choose another --out"));
    }
  }
  ASSIGN_OR_RETURN(const std::vector<PictureFile> files, FindPictures(inputs, out));
  if (files.empty()) return absl::NotFoundError("no pictures in " + inputs.front().string());
  std::vector<Subject> subjects;
  subjects.reserve(files.size());
  for (const auto& [name, path] : files) {
    subjects.push_back({.name = name, .load = [path]() -> absl::StatusOr<Sample> {
                          ASSIGN_OR_RETURN(Picture picture, Picture::Read(path));
                          return Sample{std::move(picture)};
                        }});
  }
  return subjects;
}

std::vector<Subject> SubjectsOf(const DatasetPtr& dataset) {
  std::vector<Subject> subjects;
  for (int i = 0; const Item& item : dataset->info().items) {
    subjects.push_back(
        {item.name, item.fold, [dataset, index = i++] { return dataset->Load(index); }});
  }
  return subjects;
}

absl::StatusOr<DetectOutcome> DetectAll(const Candidate& candidate,
                                        const std::vector<Subject>& subjects,
                                        const DetectOptions& options) {
  RETURN_IF_ERROR(RefuseToOverwrite(subjects, options.out));
  ASSIGN_OR_RETURN(PredictionTables tables, ReadPredictionTables(options.out));
  // Tables come first, so that a killed run leaves a folder that the next one knows as its own.
  std::erase_if(tables,
                [&](const auto& row) { return !fs::exists(MapPath(options.out, row.first)); });
  for (const Subject& subject : subjects) tables.erase(subject.name);
  RETURN_IF_ERROR(WritePredictionTables(options.out, tables));
  // An old map without its rows would read as a finished prediction.
  for (const Subject& subject : subjects) fs::remove(MapPath(options.out, subject.name));

  std::vector<absl::StatusOr<Prediction>> results(subjects.size());
  RETURN_IF_ERROR(
      ForEachItem(candidate.info.name, static_cast<int>(subjects.size()), options.work, [&](int i) {
        results[i] = DetectOne(candidate, subjects[i], options);
        return absl::OkStatus();
      }));
  DetectOutcome outcome;
  for (size_t i = 0; i < subjects.size(); ++i) {
    if (results[i].ok()) {
      tables[subjects[i].name] = outcome.found[subjects[i].name] = *results[i];
    } else {
      outcome.failures.push_back(results[i].status());
    }
  }
  RETURN_IF_ERROR(WritePredictionTables(options.out, tables));
  return outcome;
}

}  // namespace symbench
