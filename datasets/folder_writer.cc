#include "datasets/folder_writer.h"

#include <set>
#include "absl/strings/str_cat.h"
#include "core/names.h"
#include "core/parallel.h"
#include "core/status_macros.h"
#include "datasets/image_files.h"
#include "io/csv.h"
#include "io/geometry_columns.h"

namespace symbench::datasets {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kAxesHeader = "image,x1,y1,x2,y2,votes";
constexpr std::string_view kCentresHeader = "image,x,y,radius,order";

fs::path ImagePath(const Item& item) { return fs::path("images") / (item.name + ".png"); }

absl::Status RefuseOtherImages(const Dataset& dataset, const fs::path& folder) {
  if (!fs::exists(folder / "images")) return absl::OkStatus();
  std::set<fs::path> ours;
  for (const Item& item : dataset.info().items) ours.insert(folder / ImagePath(item));
  ASSIGN_OR_RETURN(const std::vector<ImageFile> files, FindImages({folder / "images"}));
  std::vector<std::string> others;
  for (const ImageFile& image : files) {
    if (!ours.contains(image.path)) others.push_back(image.name);
  }
  if (others.empty()) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrCat((folder / "images").string(),
                                                    " already holds other images (",
                                                    ListNames(others), "); use a new folder"));
}

// An earlier set has this one's first image, our header, and each of this one's further files. One
// that was made from a user's images must have such a file, since nothing else tells it from
// theirs.
std::vector<fs::path> EarlierSet(const Dataset& dataset, const platform::Files& others,
                                 const fs::path& folder) {
  const std::vector<Item>& items = dataset.info().items;
  const auto starts = [&](const fs::path& name, std::string_view start) {
    return platform::FileStart(folder / name, start.size()) == start;
  };
  if (items.empty() || !fs::exists(folder / ImagePath(items[0])) ||
      !starts("axes.csv", kAxesHeader))
    return {};
  std::vector<fs::path> names = {"axes.csv"};
  for (const auto& [name, content] : others) {
    if (!starts(name, name.extension() == ".csv" ? content.substr(0, content.find('\n'))
                                                 : content.substr(0, 1)))
      return {};
    names.push_back(name);
  }
  if (starts("centres.csv", kCentresHeader)) names.emplace_back("centres.csv");
  for (const Item& item : items) names.push_back(ImagePath(item));
  return names;
}

platform::Files LabelTables(const DatasetInfo& info, const std::vector<Truth>& truths) {
  const bool widths = std::ranges::any_of(truths, [](const Truth& truth) {
    return std::ranges::any_of(truth.axes, [](const TrueAxis& axis) { return axis.width_px > 0; });
  });
  std::string axes = absl::StrCat(kAxesHeader, widths ? ",width\n" : "\n");
  std::string centres = absl::StrCat(kCentresHeader, "\n");
  for (size_t i = 0; i < truths.size(); ++i) {
    const std::string image = io::CsvText(info.items[i].name);
    for (const TrueAxis& axis : truths[i].axes) {
      std::vector cells = {image, io::SegmentCells(axis.segment), io::CsvNumber(axis.votes)};
      if (widths) cells.push_back(io::CsvNumber(axis.width_px));
      axes += io::CsvLine(cells);
    }
    for (const Centre& centre : truths[i].centres)
      centres += io::CsvLine({image, io::CentreCells(centre)});
  }
  platform::Files tables;
  if (info.labels_axes) tables["axes.csv"] = axes;
  if (info.labels_centres) tables["centres.csv"] = centres;
  return tables;
}

}  // namespace

absl::Status WriteOwnFolder(const Dataset& dataset, const FolderOutput& output,
                            platform::Files others) {
  RETURN_IF_ERROR(RefuseOtherImages(dataset, output.folder));
  const std::vector<Item>& items = dataset.info().items;
  platform::OutputFolder folder(
      output.folder,
      {"data_set", [&](const fs::path& path) { return EarlierSet(dataset, others, path); }},
      output.inputs);
  // A table that this set lacks would stay, and label its images.
  std::vector<fs::path> names = {"axes.csv", "centres.csv"};
  for (const auto& [name, content] : others) names.push_back(name);
  for (const Item& item : items) names.push_back(ImagePath(item));
  RETURN_IF_ERROR(folder.Check(names));
  folder.RemoveOwn({"axes.csv", "centres.csv"});

  std::vector<Truth> truths(items.size());
  RETURN_IF_ERROR(ParallelFor(dataset.size(), output.jobs, [&](int i) -> absl::Status {
    ASSIGN_OR_RETURN(Sample sample, dataset.Load(i));
    ASSIGN_OR_RETURN(const cv::Mat pixels, sample.image.Pixels());
    truths[i] = std::move(sample.truth);
    return folder.Write({{ImagePath(items[i]), io::EncodeImage(pixels, ".png")}});
  }));
  others.merge(LabelTables(dataset.info(), truths));
  return folder.Write(others);
}

}  // namespace symbench::datasets
