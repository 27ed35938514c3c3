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
#include "datasets/image_files.h"
#include "datasets/table_keys.h"
#include "io/csv.h"
#include "io/geometry_columns.h"
#include "platform/file.h"

namespace symbench::datasets {
namespace {

namespace fs = std::filesystem;

class OwnFolder : public Dataset {
 public:
  OwnFolder(DatasetInfo info, std::vector<ImageFile> images, std::vector<Truth> truths,
            Annotations boxes)
      : Dataset(std::move(info)),
        images_(std::move(images)),
        truths_(std::move(truths)),
        boxes_(std::move(boxes)) {}

  absl::StatusOr<Sample> Load(int index) const override {
    ASSIGN_OR_RETURN(io::Image image, io::Image::Read(images_[index].path));
    Truth truth = truths_[index];
    truth.size = image.size();
    if (!boxes_.images.empty()) {
      truth.axes = TruthOf(FindConsensus(boxes_.images[index], truth.size), truth.size).axes;
    }
    for (const TrueAxis& axis : truth.axes) {
      if (Clip(axis.segment, cv::Rect2d(-1, -1, truth.size.width + 2, truth.size.height + 2)))
        continue;
      return absl::InvalidArgumentError(absl::StrCat(
          boxes_.images.empty() ? "axes.csv" : "boxes.csv", ": the axis ",
          io::SegmentCells(axis.segment), " lies wholly outside ", images_[index].path.string(),
          ", which is ", truth.size.width, "x", truth.size.height));
    }
    return Sample{std::move(image), std::move(truth)};
  }

 private:
  std::vector<ImageFile> images_;
  std::vector<Truth> truths_;
  Annotations boxes_;  // Empty unless the axes are their consensus.
};

using AddLabel = absl::Status(const io::CsvTable& table, int row, Truth& truth);

absl::Status AddAxis(const io::CsvTable& table, int row, Truth& truth) {
  TrueAxis& axis = truth.axes.emplace_back();
  ASSIGN_OR_RETURN(axis.segment, io::ReadSegment(table, row));
  if (table.Has("votes")) {
    ASSIGN_OR_RETURN(axis.votes, table.Number(row, "votes", 1, kMaxVotes));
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
                        const NameIndex& index, AddLabel* add, std::vector<Truth>& truths) {
  ASSIGN_OR_RETURN(const io::CsvTable table, io::CsvTable::Read(path, columns));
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
  ASSIGN_OR_RETURN(const std::vector<ImageFile> files, FindImages({images}));
  std::vector<std::string> others;
  for (const ImageFile& image : files) {
    if (!ours.contains(image.path)) others.push_back(image.name);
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
  ASSIGN_OR_RETURN(std::vector<ImageFile> images, FindImages({folder / "images"}));
  if (images.empty()) {
    return absl::InvalidArgumentError((folder / "images").string() + " holds no images");
  }
  DatasetInfo info{.name = platform::FolderName(folder),
                   .labels_axes = fs::exists(folder / "axes.csv"),
                   .labels_centres = fs::exists(folder / "centres.csv")};
  for (const ImageFile& image : images) {
    info.items.push_back({.name = image.name,
                          .fold = static_cast<int>(info.items.size() % kFolds),
                          .file_name = image.path.filename()});
  }
  const NameIndex index(ItemNames(info));
  std::vector<Truth> truths(images.size());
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
  return std::make_shared<OwnFolder>(std::move(info), std::move(images), std::move(truths),
                                     std::move(boxes));
}

absl::Status WriteOwnFolder(const Dataset& dataset, const fs::path& folder, int jobs) {
  RETURN_IF_ERROR(RefuseOtherImages(dataset, folder / "images"));
  const std::vector<Item>& items = dataset.info().items;
  std::vector<Truth> truths(items.size());
  RETURN_IF_ERROR(ParallelFor(dataset.size(), jobs, [&](int i) -> absl::Status {
    ASSIGN_OR_RETURN(Sample sample, dataset.Load(i));
    ASSIGN_OR_RETURN(const cv::Mat pixels, sample.image.Pixels());
    truths[i] = std::move(sample.truth);
    return io::WriteImage(folder / "images" / (items[i].name + ".png"), pixels);
  }));

  const bool widths = std::ranges::any_of(truths, [](const Truth& truth) {
    return std::ranges::any_of(truth.axes, [](const TrueAxis& axis) { return axis.width_px > 0; });
  });
  std::string axes = widths ? "image,x1,y1,x2,y2,votes,width\n" : "image,x1,y1,x2,y2,votes\n";
  std::string centres = "image,x,y,radius,order\n";
  for (size_t i = 0; i < items.size(); ++i) {
    const std::string image = io::CsvText(items[i].name);
    for (const TrueAxis& axis : truths[i].axes) {
      std::vector cells = {image, io::SegmentCells(axis.segment), io::CsvNumber(axis.votes)};
      if (widths) cells.push_back(io::CsvNumber(axis.width_px));
      axes += io::CsvLine(cells);
    }
    for (const Centre& centre : truths[i].centres)
      centres += io::CsvLine({image, io::CentreCells(centre)});
  }
  if (dataset.info().labels_axes) RETURN_IF_ERROR(platform::WriteFile(folder / "axes.csv", axes));
  if (dataset.info().labels_centres)
    RETURN_IF_ERROR(platform::WriteFile(folder / "centres.csv", centres));
  return absl::OkStatus();
}

}  // namespace symbench::datasets
