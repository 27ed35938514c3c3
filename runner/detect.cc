#include "runner/detect.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "core/status_macros.h"
#include "core/text.h"
#include "io/csv.h"
#include "io/image.h"
#include "io/map_file.h"
#include "metrics/wf1.h"
#include "platform/file.h"
#include "runner/predict.h"

namespace symbench::runner {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::pair<std::string_view, std::string_view>, 4> kTableHeaders = {
    {{"axes.csv", io::kAxesHeader},
     {"axis_widths.csv", io::kWidthsHeader},
     {"centres.csv", io::kCentresHeader},
     {io::kSourceTable, io::kSourcesHeader}}};

std::vector<fs::path> FilesOf(const std::string& name,
                              const std::vector<std::string>& image_folders) {
  std::vector<fs::path> files = {name + ".png", "centres/" + name + ".png"};
  for (const std::string& folder : image_folders)
    files.emplace_back(absl::StrCat(folder, "/", name, ".jpg"));
  return files;
}

bool HasOnlyColumns(const fs::path& path, std::string_view header) {
  const std::vector<std::string> columns = absl::StrSplit(header, ',');
  const absl::StatusOr<io::CsvTable> table = io::CsvTable::Read(path, columns);
  return table.ok() && table->ColumnsBeyond(columns).empty();
}

// The tables of a folder, as they are while its lock is held.
struct FolderTables {
  io::PredictionTables rows{};
  io::SourceTable sources{};

  // Rows that were edited are carried over. An image whose map was removed is forgotten.
  static absl::StatusOr<FolderTables> Read(platform::OutputFolder& out) {
    for (const auto& [name, header] : kTableHeaders) {
      if (HasOnlyColumns(out.path() / name, header)) out.AcceptEdits(name);
      RETURN_IF_ERROR(out.Check({name}));
    }
    FolderTables tables = {.sources = io::ReadSourceTable(out.path())};
    ASSIGN_OR_RETURN(tables.rows, io::ReadPredictionTables(out.path()));
    const auto has_no_map = [&](const auto& row) {
      return !fs::exists(out.path() / (row.first + ".png"));
    };
    std::erase_if(tables.rows, has_no_map);
    std::erase_if(tables.sources,
                  [&](const auto& row) { return !row.second.detector.empty() && has_no_map(row); });
    return tables;
  }

  absl::Status Write(platform::OutputFolder& out, platform::Files others = {}) const {
    others.merge(io::PredictionTableFiles(rows));
    others[io::kSourceTable] = io::SourceTableText(sources);
    return out.Write(others);
  }
};

// Names the images, and checks that nothing would be lost. It writes nothing.
absl::StatusOr<std::vector<std::string>> PlanNames(const std::vector<DetectInput>& images,
                                                   platform::OutputFolder& out,
                                                   const ExtraOutput& extra, FolderTables& tables) {
  ASSIGN_OR_RETURN(tables, FolderTables::Read(out));
  ASSIGN_OR_RETURN(std::vector<std::string> names, NamesIn(out.path(), tables.sources, images));
  ASSIGN_OR_RETURN(const platform::Files summaries, extra.summarise({}));
  std::vector<fs::path> files;
  for (const auto& [name, content] : summaries) files.push_back(name);
  for (const std::string& name : names)
    std::ranges::copy(FilesOf(name, extra.written_folders), std::back_inserter(files));
  RETURN_IF_ERROR(out.Check(files));
  return names;
}

// Marks the images as unfinished, so that no other run takes their names and `score` never takes
// what a killed run left for their results.
absl::StatusOr<std::vector<std::string>> ReserveNames(const std::vector<DetectInput>& images,
                                                      platform::OutputFolder& out,
                                                      const ExtraOutput& extra) {
  FolderTables tables;
  // Taking the lock would leave a file in a folder that is then refused.
  if (!out.HasList()) {
    if (absl::Status plan = PlanNames(images, out, extra, tables).status();
        !plan.ok() && !out.HasList())
      return plan;
  }
  ASSIGN_OR_RETURN(const auto lock, out.Lock());
  ASSIGN_OR_RETURN(std::vector<std::string> names, PlanNames(images, out, extra, tables));
  for (size_t i = 0; i < names.size(); ++i) {
    tables.rows.erase(names[i]);
    tables.sources[names[i]] = {.source = images[i].source};
  }
  RETURN_IF_ERROR(tables.Write(out));
  for (const std::string& name : names) out.RemoveOwn(FilesOf(name, extra.image_folders));
  return names;
}

struct Detected {
  Prediction rows{};
  io::ImageSource source{};
};

// Writes one image's files.
absl::StatusOr<Detected> DetectOne(const Method& method, const DetectInput& input,
                                   const std::string& name, platform::OutputFolder& out,
                                   const Cache& cache, const ExtraOutput& extra) {
  ASSIGN_OR_RETURN(datasets::Sample sample, input.load());
  // Decoding here finds a cut-off file even for a blind detector, and is not done again.
  RETURN_IF_ERROR(sample.image.KeepPixels());
  ASSIGN_OR_RETURN(const PredictionRequest request,
                   PredictionRequest::Make(method, input.name, input.fold, sample, cache));
  ASSIGN_OR_RETURN(TimedPrediction timed, request.Run());
  Prediction& prediction = timed.prediction;

  ASSIGN_OR_RETURN(const cv::Mat1f map, metrics::MapOf(prediction, sample.image.size()));
  AddListsFromMaps(prediction, method.results_from_maps());
  ASSIGN_OR_RETURN(const cv::Mat pixels, sample.image.Pixels());
  ASSIGN_OR_RETURN(platform::Files files, extra.draw(name, pixels, prediction));
  const std::vector<fs::path> maps = FilesOf(name, {});
  files[maps[0]] = io::EncodeImage(io::ToLevels(map), ".png");
  if (!prediction.centre_map.empty())
    files[maps[1]] = io::EncodeImage(io::ToLevels(prediction.centre_map), ".png");
  RETURN_IF_ERROR(out.Write(files));
  return Detected{{.axes = std::move(prediction.axes), .centres = std::move(prediction.centres)},
                  {input.source, request.image_hash(), method.info.name, ValidUtf8(method.version),
                   method.info.trained ? request.fingerprint() : "", request.TrainedOn()}};
}

}  // namespace

std::vector<fs::path> RecognisePredictions(const fs::path& folder,
                                           const std::vector<std::string>& image_folders) {
  // Other programs write the documented tables too, but not all three.
  std::vector<fs::path> files;
  for (const auto& [name, header] : kTableHeaders) {
    if (HasOnlyColumns(folder / name, header)) {
      files.emplace_back(name);
    } else if (name != io::kSourceTable) {
      return {};
    }
  }
  // The depth and the colour type in a PNG file's header.
  constexpr size_t kDepthAt = 24;
  const std::string_view grey_in_16_bits("\x10\0", 2);
  for (const fs::path& map : platform::ListFolder(folder).value_or(std::vector<fs::path>())) {
    if (map.extension() != ".png" ||
        !platform::FileStart(map, kDepthAt + 2).ends_with(grey_in_16_bits))
      continue;
    std::ranges::copy(FilesOf(map.stem(), image_folders), std::back_inserter(files));
  }
  return files;
}

absl::StatusOr<DetectOutcome> DetectAll(const Method& method,
                                        const std::vector<DetectInput>& images,
                                        platform::OutputFolder& out, const WorkOptions& work,
                                        const ExtraOutput& extra) {
  ASSIGN_OR_RETURN(const std::vector<std::string> names, ReserveNames(images, out, extra));
  std::vector<absl::StatusOr<Detected>> results(images.size());
  RETURN_IF_ERROR(ForEachItem(method.info.name, static_cast<int>(images.size()), work, [&](int i) {
    results[i] = DetectOne(method, images[i], names[i], out, work.cache, extra);
    return absl::OkStatus();
  }));

  ASSIGN_OR_RETURN(const auto lock, out.Lock());
  ASSIGN_OR_RETURN(FolderTables tables, FolderTables::Read(out));
  DetectOutcome outcome;
  for (size_t i = 0; i < images.size(); ++i) {
    if (results[i].ok()) {
      tables.rows[names[i]] = outcome.found[names[i]] = results[i]->rows;
      tables.sources[names[i]] = outcome.sources[names[i]] = results[i]->source;
    } else {
      tables.sources.erase(names[i]);
      outcome.failures.push_back(results[i].status());
    }
  }
  ASSIGN_OR_RETURN(platform::Files summaries, extra.summarise(names));
  RETURN_IF_ERROR(tables.Write(out, std::move(summaries)));
  return outcome;
}

}  // namespace symbench::runner
