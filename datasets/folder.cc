#include "datasets/folder.h"

#include <algorithm>
#include <array>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/band.h"
#include "core/status_macros.h"
#include "datasets/consensus.h"
#include "datasets/image_files.h"
#include "datasets/label_frame.h"
#include "datasets/table_keys.h"
#include "io/csv.h"
#include "io/geometry_columns.h"
#include "platform/file.h"

namespace symbench::datasets {
namespace {

namespace fs = std::filesystem;

class OwnFolder : public Dataset {
 public:
  OwnFolder(DatasetInfo info, std::vector<Truth> truths, Annotations boxes)
      : Dataset(std::move(info)),

        truths_(std::move(truths)),
        boxes_(std::move(boxes)) {}

  absl::StatusOr<Sample> Load(int index) const override {
    const fs::path& path = info().items[index].path;
    ASSIGN_OR_RETURN(io::Image image, io::Image::Read(path));
    Truth truth = truths_[index];
    RETURN_IF_ERROR(CheckStatedSize(truth.size, image.size(),
                                    info().labels_axes ? "axes.csv" : "centres.csv", path));
    truth.size = image.size();
    if (!boxes_.images.empty()) {
      truth.axes = TruthOf(FindConsensus(boxes_.images[index], truth.size), truth.size).axes;
    }
    for (const TrueAxis& axis : truth.axes) {
      if (Clip(axis.segment, cv::Rect2d(-1, -1, truth.size.width + 2, truth.size.height + 2)))
        continue;
      return absl::InvalidArgumentError(
          absl::StrCat(boxes_.images.empty() ? "axes.csv" : "boxes.csv", ": the axis ",
                       io::SegmentCells(axis.segment), " lies wholly outside ", path.string(),
                       ", which is ", truth.size.width, "x", truth.size.height));
    }
    return Sample{std::move(image), std::move(truth)};
  }

 private:
  std::vector<Truth> truths_;  // With the size that their table states, if it does.
  Annotations boxes_;          // Empty unless the axes are their consensus.
};

using AddLabel = absl::Status(const io::CsvTable& table, int row, Truth& truth);

absl::Status AddAxis(const io::CsvTable& table, int row, Truth& truth) {
  TrueAxis& axis = truth.axes.emplace_back();
  ASSIGN_OR_RETURN(axis.segment, io::ReadSegment(table, row));
  // The last name is PIX2PER's.
  for (const char* column : {"votes", "vote", "num_labels"}) {
    if (!table.Has(column)) continue;
    ASSIGN_OR_RETURN(axis.votes, table.Number(row, column, 1, kMaxVotes));
    break;
  }
  if (table.Has("width") && !table.Text(row, "width").empty()) {
    ASSIGN_OR_RETURN(axis.width_px, table.Number(row, "width", 0, kMaxCoordinatePx));
  }
  return absl::OkStatus();
}

absl::Status AddCentre(const io::CsvTable& table, int row, Truth& truth) {
  ASSIGN_OR_RETURN(truth.centres.emplace_back(), io::ReadCentre(table, row));
  return absl::OkStatus();
}

absl::Status ReadLabels(const fs::path& path, const std::vector<std::string>& columns,
                        NameIndex& index, AddLabel* add, std::vector<Truth>& truths) {
  ASSIGN_OR_RETURN(const io::CsvTable table, io::CsvTable::Read(path, columns));
  for (int row = 0; row < table.rows(); ++row) {
    ASSIGN_OR_RETURN(const int image, ImageOfRow(table, row, index));
    RETURN_IF_ERROR(add(table, row, truths[image]));
    if (!table.Has("image_width") || !table.Has("image_height")) continue;
    ASSIGN_OR_RETURN(const double width, table.Number(row, "image_width", 1, kMaxCoordinatePx));
    ASSIGN_OR_RETURN(const double height, table.Number(row, "image_height", 1, kMaxCoordinatePx));
    truths[image].size = cv::Size2d(width, height);
  }
  return absl::OkStatus();
}

}  // namespace

bool IsOwnFolder(const fs::path& folder) {
  return fs::is_directory(folder / "images") &&
         std::ranges::any_of(std::array{"axes.csv", "centres.csv", "ratings.csv", "boxes.csv"},
                             [&](const char* table) { return fs::exists(folder / table); });
}

absl::StatusOr<DatasetPtr> OpenOwnFolder(const fs::path& folder) {
  ASSIGN_OR_RETURN(const std::vector<ImageFile> images, FindImages({folder / "images"}));
  if (images.empty()) {
    return absl::InvalidArgumentError((folder / "images").string() + " holds no images");
  }
  DatasetInfo info{.name = platform::FolderName(folder),
                   .labels_axes = fs::exists(folder / "axes.csv"),
                   .labels_centres = fs::exists(folder / "centres.csv")};
  for (const ImageFile& image : images) {
    info.items.push_back({.name = image.name,
                          .fold = static_cast<int>(info.items.size() % kFolds),
                          .path = image.path});
  }
  NameIndex index(ItemNames(info));
  std::vector<Truth> truths(images.size());
  if (info.labels_axes) {
    RETURN_IF_ERROR(
        ReadLabels(folder / "axes.csv", {"image", "x1", "y1", "x2", "y2"}, index, AddAxis, truths));
  }
  if (info.labels_centres) {
    RETURN_IF_ERROR(
        ReadLabels(folder / "centres.csv", {"image", "x", "y"}, index, AddCentre, truths));
  }
  RETURN_IF_ERROR(CheckLabelsAreInPixels(truths, info.items,
                                         folder / (info.labels_axes ? "axes.csv" : "centres.csv")));
  Annotations boxes;
  if (!info.labels_axes && fs::exists(folder / "boxes.csv")) {
    ASSIGN_OR_RETURN(boxes, ReadBoxes(folder / "boxes.csv", ItemNames(info)));
    info.labels_axes = true;
  }
  return std::make_shared<OwnFolder>(std::move(info), std::move(truths), std::move(boxes));
}

}  // namespace symbench::datasets
