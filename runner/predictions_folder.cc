#include "runner/predictions_folder.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "core/hash.h"
#include "core/names.h"
#include "core/status_macros.h"
#include "core/text.h"
#include "datasets/image_files.h"
#include "datasets/name_index.h"
#include "io/csv.h"
#include "io/geometry_columns.h"
#include "io/map_file.h"
#include "io/prediction_tables.h"
#include "io/source_table.h"
#include "platform/file.h"

namespace symbench::runner {
namespace {

namespace fs = std::filesystem;

struct Stored {
  fs::path map{};
  fs::path centre_map{};
  Prediction rows{};
  bool trained_on = false;
};

class Folder : public Detector {
 public:
  Folder(std::vector<Stored> images, datasets::NameIndex names, bool has_maps)
      : images_(std::move(images)), names_(std::move(names)), has_maps_(has_maps) {}

  absl::StatusOr<Prediction> Detect(const Query& query) const override {
    ASSIGN_OR_RETURN(const Stored stored, Find(query));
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
    ASSIGN_OR_RETURN(const Stored stored, Find(query));
    std::string parts = absl::StrCat(stored.rows.axes_complete, stored.rows.centres_complete);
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
  absl::StatusOr<Stored> Find(const Query& query) const {
    const std::optional<int> index = names_.Find(query.name);
    if (!index && has_maps_)
      return absl::NotFoundError("the folder has no map for '" + query.name + "'");
    if (!index) return Stored();
    if (query.fold && images_[*index].trained_on)
      return absl::OutOfRangeError("its weights were trained on '" + query.name + "'");
    return images_[*index];
  }

  std::vector<Stored> images_;
  datasets::NameIndex names_;
  bool has_maps_;
};

// Whether its first line other than a comment has only the letters of numbers.
bool StartsWithNumbers(const std::string& text) {
  for (const std::string_view line :
       absl::StrSplit(text, absl::ByAnyChar("\r\n"), absl::SkipWhitespace())) {
    if (line[0] != '#')
      return line.find_first_not_of("0123456789.eE+- \t") == line.npos &&
             line.find_first_of("0123456789") != line.npos;
  }
  return false;
}

// A text file that does not start with numbers, such as a README.txt, is no map. One that is named
// after an image is taken for one all the same, so that its fault is named.
absl::StatusOr<std::vector<fs::path>> MapFiles(const fs::path& folder,
                                               const datasets::NameIndex& images) {
  ASSIGN_OR_RETURN(std::vector<fs::path> files, platform::ListFolder(folder));
  std::erase_if(files, [&](const fs::path& file) {
    if (platform::Extension(file) != ".txt" || images.Find(file.stem().string()))
      return !io::IsMapFile(file);
    return !StartsWithNumbers(DecodeText(platform::FileStart(file, 4096)));
  });
  return files;
}

// Hands a folder's files and rows to the images that they belong to, and notes what is left over.
class Matcher {
 public:
  Matcher(std::vector<std::string> names, const std::vector<std::string>& absent)
      : names_(std::move(names)), present_(names_), absent_(absent), images_(names_.size()) {}

  // True if the folder has any map.
  absl::StatusOr<bool> AddMaps(const fs::path& folder, fs::path Stored::* slot) {
    ASSIGN_OR_RETURN(const std::vector<fs::path> files, MapFiles(folder, present_));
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
    for (size_t i = 0; i < images_.size(); ++i) {
      if ((images_[i].*slot).empty())
        missing_.push_back((slot == &Stored::map ? "" : "centres/") + names_[i]);
    }
    has_maps_ = true;
    return true;
  }

  absl::Status AddRows(const fs::path& folder) {
    ASSIGN_OR_RETURN(const io::PredictionTables tables, io::ReadPredictionTables(folder));
    for (const auto& [name, rows] : tables) {
      Stored* const stored = Owner(name, name);
      if (stored == nullptr) continue;
      if (const absl::Status claimed =
              present_.Claim(name, static_cast<int>(stored - images_.data()));
          !claimed.ok())
        return absl::InvalidArgumentError(absl::StrCat(folder.string(), ": ", claimed.message()));
      std::ranges::copy(rows.axes, std::back_inserter(stored->rows.axes));
      std::ranges::copy(rows.centres, std::back_inserter(stored->rows.centres));
      SortByScore(stored->rows);
    }
    const bool axes = fs::exists(folder / "axes.csv");
    const bool centres = fs::exists(folder / "centres.csv");
    for (Stored& stored : images_)
      std::tie(stored.rows.axes_complete, stored.rows.centres_complete) = std::pair(axes, centres);
    return absl::OkStatus();
  }

  // Gives a remark if several detectors made the results.
  std::string AddSources(const io::SourceTable& sources) {
    std::set<std::string> detectors;
    for (const auto& [name, image] : sources) {
      const std::optional<int> index = present_.Find(name);
      if (!index) continue;
      images_[*index].trained_on = image.trained_on;
      if (image.detector.empty()) unfinished_.push_back(name);
      detectors.insert(image.detector);
    }
    if (detectors.size() < 2) return "";
    return absl::StrCat("These predictions are of several detectors: ",
                        ListNames({detectors.begin(), detectors.end()}), ".");
  }

  absl::StatusOr<std::shared_ptr<Folder>> Finish(const fs::path& folder) && {
    if (!unfinished_.empty()) {
      return absl::FailedPreconditionError(absl::StrCat(folder.string(),
                                                        ": `detect` has not finished ",
                                                        ListNames(unfinished_), "; run it again"));
    }
    if (missing_.empty() && stray_.empty())
      return std::make_shared<Folder>(std::move(images_), std::move(present_), has_maps_);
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
    if (const std::optional<int> index = present_.Find(name)) return &images_[*index];
    if (!absent_.Find(name) && stray_names_.insert(name).second) stray_.push_back(shown);
    return nullptr;
  }

  std::vector<std::string> names_;
  datasets::NameIndex present_;
  datasets::NameIndex absent_;
  std::vector<Stored> images_;
  bool has_maps_ = false;
  std::vector<std::string> unfinished_;
  std::vector<std::string> missing_;
  std::vector<std::string> stray_;
  std::set<std::string> stray_names_;
};

absl::StatusOr<Method> OpenMatched(const fs::path& folder, Matcher matcher) {
  DetectorInfo info{.name = platform::FolderName(folder), .reads_pixels = false};
  ASSIGN_OR_RETURN(info.finds_axes, matcher.AddMaps(folder, &Stored::map));
  if (fs::is_directory(folder / "centres")) {
    ASSIGN_OR_RETURN(info.finds_centres, matcher.AddMaps(folder / "centres", &Stored::centre_map));
  }
  RETURN_IF_ERROR(matcher.AddRows(folder));
  info.finds_axes |= fs::exists(folder / "axes.csv");
  info.finds_centres |= fs::exists(folder / "centres.csv");
  if (!info.finds_axes && !info.finds_centres) {
    return absl::InvalidArgumentError(
        folder.string() +
        " holds no predictions: expected a map for each image (.png, .txt or .npy), axes.csv or "
        "centres.csv");
  }
  std::string note = matcher.AddSources(io::ReadSourceTable(folder));
  ASSIGN_OR_RETURN(std::shared_ptr<Folder> detector, std::move(matcher).Finish(folder));
  return Method{.info = std::move(info), .detector = std::move(detector), .note = std::move(note)};
}

}  // namespace

absl::StatusOr<Method> OpenPredictionsFolder(const fs::path& folder,
                                             const datasets::DatasetInfo& dataset) {
  return OpenMatched(folder, Matcher(datasets::ItemNames(dataset), dataset.absent));
}

absl::StatusOr<Method> OpenPredictionsFolder(const fs::path& folder) {
  const auto name_of = [](std::string text) {
    text.erase(0, text.find_last_of("/\\") + 1);
    return datasets::IsImageFile(text) ? text.substr(0, text.rfind('.')) : text;
  };
  std::set<std::string> names;
  for (const fs::path& maps : {folder, folder / "centres"}) {
    for (const fs::path& file :
         MapFiles(maps, datasets::NameIndex({})).value_or(std::vector<fs::path>()))
      names.insert(file.stem());
  }
  ASSIGN_OR_RETURN(const io::PredictionTables tables, io::ReadPredictionTables(folder));
  if (names.empty()) {
    for (const auto& [name, rows] : tables) names.insert(name_of(name));
  }
  return OpenMatched(folder, Matcher({names.begin(), names.end()}, {}));
}

}  // namespace symbench::runner
