#include "datasets/folder.h"

#include <algorithm>
#include <array>
#include <functional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/band.h"
#include "core/names.h"
#include "core/parallel.h"
#include "core/status_macros.h"
#include "datasets/consensus.h"
#include "datasets/table_keys.h"
#include "io/csv.h"
#include "io/file.h"
#include "io/geometry_columns.h"
#include "io/picture_files.h"

namespace symbench {
namespace {

namespace fs = std::filesystem;

class OwnFolder : public Dataset {
 public:
  OwnFolder(DatasetInfo info, std::vector<PictureFile> pictures, std::vector<Truth> truths,
            Annotations boxes)
      : Dataset(std::move(info)),
        pictures_(std::move(pictures)),
        truths_(std::move(truths)),
        boxes_(std::move(boxes)) {}

  absl::StatusOr<Sample> Load(int index) const override {
    ASSIGN_OR_RETURN(Picture picture, Picture::Read(pictures_[index].path));
    Truth truth = truths_[index];
    truth.size = picture.size();
    if (!boxes_.images.empty()) {
      truth.axes = TruthOf(FindConsensus(boxes_.images[index], truth.size), truth.size).axes;
    }
    for (const TrueAxis& axis : truth.axes) {
      if (Clip(axis.segment, cv::Rect2d(-1, -1, truth.size.width + 2, truth.size.height + 2)))
        continue;
      return absl::InvalidArgumentError(absl::StrCat(
          boxes_.images.empty() ? "axes.csv" : "boxes.csv", ": the axis ",
          SegmentCells(axis.segment), " lies wholly outside ", pictures_[index].path.string(),
          ", which is ", truth.size.width, "x", truth.size.height));
    }
    return Sample{std::move(picture), std::move(truth)};
  }

 private:
  std::vector<PictureFile> pictures_;
  std::vector<Truth> truths_;
  Annotations boxes_;  // Empty unless the axes are their consensus.
};

using AddLabel = absl::Status(const CsvTable& table, int row, Truth& truth);

absl::Status AddAxis(const CsvTable& table, int row, Truth& truth) {
  TrueAxis& axis = truth.axes.emplace_back();
  ASSIGN_OR_RETURN(axis.segment, ReadSegment(table, row));
  if (table.Has("votes")) {
    ASSIGN_OR_RETURN(axis.votes, table.Number(row, "votes", 1, kMostVotes));
  }
  if (table.Has("width") && !table.Text(row, "width").empty()) {
    ASSIGN_OR_RETURN(axis.width_px, table.Number(row, "width", 0, kMaxCoordinatePx));
  }
  return absl::OkStatus();
}

absl::Status AddCentre(const CsvTable& table, int row, Truth& truth) {
  ASSIGN_OR_RETURN(truth.centres.emplace_back(), ReadCentre(table, row));
  return absl::OkStatus();
}

absl::Status ReadLabels(const fs::path& path, const std::vector<std::string>& columns,
                        const NameIndex& index, AddLabel* add, std::vector<Truth>& truths) {
  ASSIGN_OR_RETURN(const CsvTable table, CsvTable::Read(path, columns));
  for (int row = 0; row < table.rows(); ++row) {
    ASSIGN_OR_RETURN(const int image, ImageOfRow(table, row, index));
    RETURN_IF_ERROR(add(table, row, truths[image]));
  }
  return absl::OkStatus();
}

absl::Status RefuseOtherImages(const Dataset& dataset, const fs::path& images) {
  if (!fs::exists(images)) return absl::OkStatus();
  std::set<fs::path> ours;
  for (const Item& item : dataset.info().items) ours.insert(images / (item.name + ".png"));
  ASSIGN_OR_RETURN(const std::vector<PictureFile> pictures, FindPictures({images}));
  std::vector<std::string> others;
  for (const PictureFile& picture : pictures) {
    if (!ours.contains(picture.path)) others.push_back(picture.name);
  }
  if (others.empty()) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrCat(
      images.string(), " already holds other images (", ListNames(others), "); use a new folder"));
}

}  // namespace

bool IsOwnFolder(const fs::path& folder) {
  return fs::is_directory(folder / "images") &&
         std::ranges::any_of(std::array{"axes.csv", "centres.csv", "ratings.csv", "boxes.csv"},
                             [&](const char* table) { return fs::exists(folder / table); });
}

absl::StatusOr<DatasetPtr> OpenOwnFolder(const fs::path& folder) {
  ASSIGN_OR_RETURN(std::vector<PictureFile> pictures, FindPictures({folder / "images"}));
  if (pictures.empty()) {
    return absl::InvalidArgumentError((folder / "images").string() + " holds no pictures");
  }
  DatasetInfo info{.name = FolderName(folder),
                   .labels_axes = fs::exists(folder / "axes.csv"),
                   .labels_centres = fs::exists(folder / "centres.csv")};
  for (const PictureFile& picture : pictures) {
    info.items.push_back({.name = picture.name,
                          .fold = static_cast<int>(info.items.size() % kFolds),
                          .file_name = picture.path.filename()});
  }
  const NameIndex index(ItemNames(info));
  std::vector<Truth> truths(pictures.size());
  if (info.labels_axes) {
    RETURN_IF_ERROR(
        ReadLabels(folder / "axes.csv", {"image", "x1", "y1", "x2", "y2"}, index, AddAxis, truths));
  }
  if (info.labels_centres) {
    RETURN_IF_ERROR(
        ReadLabels(folder / "centres.csv", {"image", "x", "y"}, index, AddCentre, truths));
  }
  Annotations boxes;
  if (!info.labels_axes && fs::exists(folder / "boxes.csv")) {
    ASSIGN_OR_RETURN(boxes, ReadBoxes(folder / "boxes.csv", ItemNames(info)));
    info.labels_axes = true;
  }
  return std::make_shared<OwnFolder>(std::move(info), std::move(pictures), std::move(truths),
                                     std::move(boxes));
}

absl::Status WriteOwnFolder(const Dataset& dataset, const fs::path& folder, int jobs) {
  RETURN_IF_ERROR(RefuseOtherImages(dataset, folder / "images"));
  const std::vector<Item>& items = dataset.info().items;
  std::vector<Truth> truths(items.size());
  RETURN_IF_ERROR(ParallelFor(dataset.size(), jobs, [&](int i) -> absl::Status {
    ASSIGN_OR_RETURN(Sample sample, dataset.Load(i));
    ASSIGN_OR_RETURN(const cv::Mat pixels, sample.picture.Pixels());
    truths[i] = std::move(sample.truth);
    return WriteImage(folder / "images" / (items[i].name + ".png"), pixels);
  }));

  const bool widths = std::ranges::any_of(truths, [](const Truth& truth) {
    return std::ranges::any_of(truth.axes, [](const TrueAxis& axis) { return axis.width_px > 0; });
  });
  std::string axes = widths ? "image,x1,y1,x2,y2,votes,width\n" : "image,x1,y1,x2,y2,votes\n";
  std::string centres = "image,x,y,radius,order\n";
  for (size_t i = 0; i < items.size(); ++i) {
    const std::string image = CsvText(items[i].name);
    for (const TrueAxis& axis : truths[i].axes) {
      std::vector cells = {image, SegmentCells(axis.segment), CsvNumber(axis.votes)};
      if (widths) cells.push_back(CsvNumber(axis.width_px));
      axes += CsvLine(cells);
    }
    for (const Centre& centre : truths[i].centres) centres += CsvLine({image, CentreCells(centre)});
  }
  if (dataset.info().labels_axes) RETURN_IF_ERROR(WriteFile(folder / "axes.csv", axes));
  if (dataset.info().labels_centres) RETURN_IF_ERROR(WriteFile(folder / "centres.csv", centres));
  return absl::OkStatus();
}

}  // namespace symbench
