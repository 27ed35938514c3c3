#include "runner/predictions_folder.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/hash.h"
#include "core/names.h"
#include "core/status_macros.h"
#include "datasets/image_files.h"
#include "io/csv.h"
#include "io/geometry_columns.h"
#include "io/map_file.h"
#include "io/prediction_tables.h"
#include "platform/file.h"

namespace symbench::runner {
namespace {

namespace fs = std::filesystem;

struct Stored {
  fs::path map{};
  fs::path centre_map{};
  Prediction rows{};
};

class Folder : public Detector {
 public:
  explicit Folder(std::map<std::string, Stored> images) : images_(std::move(images)) {}

  absl::StatusOr<Prediction> Detect(const Query& query) const override {
    const Stored& stored = images_.at(query.name);
    Prediction prediction = stored.rows;
    if (!stored.map.empty()) {
      ASSIGN_OR_RETURN(prediction.map, io::ReadMap(stored.map, query.size));
    }
    if (!stored.centre_map.empty()) {
      ASSIGN_OR_RETURN(prediction.centre_map, io::ReadMap(stored.centre_map, query.size));
    }
    return prediction;
  }

  absl::StatusOr<std::string> Fingerprint(const Query& query) const override {
    const Stored& stored = images_.at(query.name);
    std::string parts;
    for (const fs::path& path : {stored.map, stored.centre_map}) {
      ASSIGN_OR_RETURN(const std::string bytes, path.empty() ? "" : platform::ReadFile(path));
      absl::StrAppend(&parts, platform::Extension(path), Sha256(bytes));
    }
    for (const Axis& axis : stored.rows.axes) {
      parts += io::CsvLine({"axis", io::SegmentCells(axis.segment), io::CsvNumber(axis.score)});
    }
    for (const Centre& centre : stored.rows.centres) {
      parts += io::CsvLine({"centre", io::CentreCells(centre), io::CsvNumber(centre.score)});
    }
    return Sha256(parts);
  }

 private:
  std::map<std::string, Stored> images_;
};

// Hands a folder's files and rows to the images that they belong to, and notes what is left over.
class Matcher {
 public:
  explicit Matcher(const datasets::DatasetInfo& dataset)
      : names_(datasets::ItemNames(dataset)), present_(names_), absent_(dataset.absent) {
    for (const std::string& name : names_) images_[name] = {};
  }

  // True if the folder has any map.
  absl::StatusOr<bool> AddMaps(const fs::path& folder, fs::path Stored::* slot) {
    ASSIGN_OR_RETURN(std::vector<fs::path> files, platform::ListFolder(folder));
    std::erase_if(files, [](const fs::path& file) { return !io::IsMapFile(file); });
    if (files.empty()) return false;
    for (const fs::path& file : files) {
      Stored* const stored = Owner(file.stem(), file.filename());
      if (stored == nullptr) continue;
      if (!(stored->*slot).empty()) {
        return absl::InvalidArgumentError(absl::StrCat("one image has two maps, ",
                                                       (stored->*slot).string(), " and ",
                                                       file.string(), "; keep one"));
      }
      stored->*slot = file;
    }
    for (const auto& [name, stored] : images_) {
      if ((stored.*slot).empty())
        missing_.push_back(slot == &Stored::map ? name : "centres/" + name);
    }
    return true;
  }

  void AddRows(const io::PredictionTables& tables) {
    for (const auto& [name, rows] : tables) {
      Stored* const stored = Owner(name, name);
      if (stored == nullptr) continue;
      std::ranges::copy(rows.axes, std::back_inserter(stored->rows.axes));
      std::ranges::copy(rows.centres, std::back_inserter(stored->rows.centres));
      SortByScore(stored->rows);
    }
  }

  absl::StatusOr<std::map<std::string, Stored>> Finish(const fs::path& folder) && {
    if (missing_.empty() && stray_.empty()) return std::move(images_);
    std::string message = folder.string() + " does not match the data set";
    if (!missing_.empty()) absl::StrAppend(&message, "\n  missing (no map): ", ListNames(missing_));
    if (!stray_.empty()) {
      absl::StrAppend(&message, "\n  stray (no such image): ", ListNames(stray_),
                      io::EncodingHint(stray_));
    }
    return absl::InvalidArgumentError(message);
  }

 private:
  Stored* Owner(const std::string& name, const std::string& shown) {
    if (const std::optional<int> index = present_.Find(name)) return &images_[names_[*index]];
    if (!absent_.Find(name) && stray_names_.insert(name).second) stray_.push_back(shown);
    return nullptr;
  }

  std::vector<std::string> names_;
  datasets::NameIndex present_;
  datasets::NameIndex absent_;
  std::map<std::string, Stored> images_;
  std::vector<std::string> missing_;
  std::vector<std::string> stray_;
  std::set<std::string> stray_names_;
};

}  // namespace

absl::StatusOr<Method> OpenPredictionsFolder(const fs::path& folder,
                                             const datasets::DatasetInfo& dataset) {
  Matcher matcher(dataset);
  DetectorInfo info{.name = platform::FolderName(folder), .reads_pixels = false};
  ASSIGN_OR_RETURN(info.finds_axes, matcher.AddMaps(folder, &Stored::map));
  if (fs::is_directory(folder / "centres")) {
    ASSIGN_OR_RETURN(info.finds_centres, matcher.AddMaps(folder / "centres", &Stored::centre_map));
  }
  ASSIGN_OR_RETURN(const io::PredictionTables tables, io::ReadPredictionTables(folder));
  matcher.AddRows(tables);
  info.finds_axes |= fs::exists(folder / "axes.csv");
  info.finds_centres |= fs::exists(folder / "centres.csv");
  if (!info.finds_axes && !info.finds_centres) {
    return absl::InvalidArgumentError(
        folder.string() +
        " holds no predictions: expected a map for each image (.png, .txt or .npy), axes.csv or "
        "centres.csv");
  }
  ASSIGN_OR_RETURN(auto images, std::move(matcher).Finish(folder));
  return Method{.info = std::move(info), .detector = std::make_shared<Folder>(std::move(images))};
}

}  // namespace symbench::runner
