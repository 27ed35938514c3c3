#include "datasets/folder.h"

#include <algorithm>
#include <functional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/names.h"
#include "core/parallel.h"
#include "core/status_macros.h"
#include "io/csv.h"
#include "io/file.h"
#include "io/geometry_columns.h"
#include "io/picture_files.h"

namespace symbench {
namespace {

namespace fs = std::filesystem;

class OwnFolder : public Dataset {
 public:
  OwnFolder(DatasetInfo info, std::vector<PictureFile> pictures, std::vector<Truth> truths)
      : Dataset(std::move(info)), pictures_(std::move(pictures)), truths_(std::move(truths)) {}

  absl::StatusOr<Sample> Load(int index) const override {
    ASSIGN_OR_RETURN(Picture picture, Picture::Read(pictures_[index].path));
    Truth truth = truths_[index];
    truth.size = picture.size();
    for (const TrueAxis& axis : truth.axes) {
      if (Clip(axis.segment, cv::Rect2d(-1, -1, truth.size.width + 2, truth.size.height + 2)))
        continue;
      return absl::InvalidArgumentError(absl::StrCat(
          "axes.csv: the axis ", SegmentCells(axis.segment), " lies wholly outside ",
          pictures_[index].path.string(), ", which is ", truth.size.width, "x", truth.size.height));
    }
    return Sample{std::move(picture), std::move(truth)};
  }

 private:
  std::vector<PictureFile> pictures_;
  std::vector<Truth> truths_;
};

using AddLabel = absl::Status(const CsvTable& table, int row, Truth& truth);

absl::Status AddAxis(const CsvTable& table, int row, Truth& truth) {
  TrueAxis& axis = truth.axes.emplace_back();
  ASSIGN_OR_RETURN(axis.segment, ReadSegment(table, row));
  if (table.Has("votes")) {
    ASSIGN_OR_RETURN(axis.votes, table.Number(row, "votes", 1, kMostVotes));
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
    const std::string name = table.Text(row, "image");
    const std::optional<int> position = index.Find(name);
    if (!position) {
      return table.Error(row, absl::StrCat("'", name, "' is not the name of one picture in images/",
                                           EncodingHint({name})));
    }
    RETURN_IF_ERROR(add(table, row, truths[*position]));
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
         (fs::exists(folder / "axes.csv") || fs::exists(folder / "centres.csv"));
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
  return std::make_shared<OwnFolder>(std::move(info), std::move(pictures), std::move(truths));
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

  std::string axes = "image,x1,y1,x2,y2,votes\n";
  std::string centres = "image,x,y,radius,order\n";
  for (size_t i = 0; i < items.size(); ++i) {
    const std::string image = CsvText(items[i].name);
    for (const TrueAxis& axis : truths[i].axes) {
      axes += CsvLine({image, SegmentCells(axis.segment), CsvNumber(axis.votes)});
    }
    for (const Centre& centre : truths[i].centres) centres += CsvLine({image, CentreCells(centre)});
  }
  if (dataset.info().labels_axes) RETURN_IF_ERROR(WriteFile(folder / "axes.csv", axes));
  if (dataset.info().labels_centres) RETURN_IF_ERROR(WriteFile(folder / "centres.csv", centres));
  return absl::OkStatus();
}

}  // namespace symbench
