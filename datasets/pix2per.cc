#include "datasets/pix2per.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/names.h"
#include "core/status_macros.h"
#include "datasets/box_columns.h"
#include "datasets/image_files.h"
#include "datasets/pix2per_manifest.h"
#include "io/csv.h"
#include "platform/file.h"

namespace symbench::datasets {
namespace {

namespace fs = std::filesystem;

absl::StatusOr<TrueAxis> ReadAxis(const io::CsvTable& table, int row) {
  ASSIGN_OR_RETURN(TrueAxis axis, ReadBox(table, row));
  ASSIGN_OR_RETURN(axis.votes, table.Number(row, "num_labels", 1, kMaxVotes));
  return axis;
}

struct Files {
  fs::path image{};
  fs::path labels{};
};

class Pix2per : public Dataset {
 public:
  Pix2per(DatasetInfo info, std::vector<Files> files)
      : Dataset(std::move(info)), files_(std::move(files)) {}

  absl::StatusOr<Sample> Load(int index) const override {
    ASSIGN_OR_RETURN(io::Image image, io::Image::Read(files_[index].image));
    ASSIGN_OR_RETURN(const io::CsvTable table,
                     io::CsvTable::Read(files_[index].labels, BoxColumns({"num_labels"})));
    Truth truth{.size = image.size()};
    for (int row = 0; row < table.rows(); ++row) {
      ASSIGN_OR_RETURN(truth.axes.emplace_back(), ReadAxis(table, row));
    }
    return Sample{std::move(image), std::move(truth)};
  }

 private:
  std::vector<Files> files_;
};

// The files of one subset by name.
absl::StatusOr<std::map<std::string, Files>> PairFiles(const fs::path& images,
                                                       const fs::path& labels) {
  std::map<std::string, Files> files;
  if (fs::exists(images)) {
    ASSIGN_OR_RETURN(const std::vector<ImageFile> image_files, FindImages({images}));
    for (const ImageFile& image : image_files) files[image.name].image = image.path;
  }
  if (fs::exists(labels)) {
    ASSIGN_OR_RETURN(const std::vector<fs::path> tables, platform::ListFolder(labels));
    for (const fs::path& table : tables) {
      if (platform::Extension(table) == ".csv") files[table.stem()].labels = table;
    }
  }
  std::vector<std::string> unpaired;
  for (const auto& [name, pair] : files) {
    if (pair.image.empty() || pair.labels.empty()) {
      unpaired.push_back((pair.image.empty() ? pair.labels : pair.image).filename());
    }
  }
  if (unpaired.empty()) return files;
  return absl::InvalidArgumentError(
      absl::StrCat("each image in ", images.string(), " needs its labels in ", labels.string(),
                   " and the reverse, but these stand alone: ", ListNames(unpaired)));
}

}  // namespace

bool IsPix2per(const fs::path& folder) {
  return fs::is_directory(folder / Pix2perImageFolder("art")) ||
         fs::is_directory(folder / Pix2perImageFolder("nat"));
}

absl::StatusOr<DatasetPtr> OpenPix2per(const fs::path& folder) {
  DatasetInfo info{.name = "pix2per"};
  std::vector<Files> files;
  const std::vector<Pix2perEntry>& manifest = Pix2perManifest();
  for (const std::string subset : {"art", "nat"}) {
    ASSIGN_OR_RETURN(const auto found, PairFiles(folder / Pix2perImageFolder(subset),
                                                 folder / Pix2perLabelFolder(subset)));
    // Images that the authors' set does not have take their places after its own.
    std::map<std::string, int> place;
    for (const Pix2perEntry& entry : manifest) {
      if (entry.subset != subset) continue;
      place.emplace(entry.name, place.size());
      if (!found.contains(entry.name)) info.absent.push_back(entry.name);
    }
    for (const auto& [name, pair] : found) {
      if (std::ranges::find(info.items, name, &Item::name) != info.items.end()) {
        return absl::InvalidArgumentError(
            absl::StrCat(folder.string(), ": both subsets have an image called '", name, "'"));
      }
      info.items.push_back({.name = name,
                            .subset = subset == "art" ? "art" : "natural",
                            .fold = place.emplace(name, place.size()).first->second % kFolds,
                            .path = pair.image});
      files.push_back(pair);
    }
  }
  if (files.empty()) return absl::InvalidArgumentError(folder.string() + " holds no images");
  return std::make_shared<Pix2per>(std::move(info), std::move(files));
}

}  // namespace symbench::datasets
