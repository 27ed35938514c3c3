#include "datasets/competitions/labelme.h"

#include <set>
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "core/text.h"
#include "datasets/competitions/json_labels.h"
#include "datasets/competitions/labelled_set.h"
#include "datasets/image_files.h"
#include "platform/file.h"

namespace symbench::datasets {
namespace {

// False if it is of a kind that marks no symmetry.
bool AddShape(const nlohmann::json& shape, Truth& truth) {
  const std::string type = shape.value("shape_type", "polygon");
  if (type == "line" || type == "linestrip") {
    const std::vector<Point> points = Points(shape.at("points"), 2);
    for (size_t i = 1; i < points.size(); ++i) truth.axes.push_back({{points[i - 1], points[i]}});
    return true;
  }
  if (type != "point" && type != "circle") return false;
  // A circle is its centre and a point on its rim.
  const std::vector<Point> points = Points(shape.at("points"), 1);
  truth.centres.push_back({points[0], Length({points[0], points.back()})});
  return true;
}

int StatedSide(const nlohmann::json& file, const char* key) {
  return file.contains(key) && file[key].is_number()
             ? static_cast<int>(std::clamp(file[key].get<double>(), 0.0, kMaxCoordinatePx))
             : 0;
}

bool HasShapes(const std::filesystem::path& file) {
  return absl::StrContains(DecodeText(platform::ReadFile(file).value_or("")), "\"shapes\"");
}

// A file that is named after an image counts even if it is empty, so that its fault is named.
absl::StatusOr<std::vector<std::filesystem::path>> LabelMeFiles(
    const std::filesystem::path& folder) {
  ASSIGN_OR_RETURN(const std::vector<std::filesystem::path> all, platform::ListFolder(folder));
  std::set<std::filesystem::path> stems;
  for (const std::filesystem::path& file : all) {
    if (IsImageFile(file)) stems.insert(file.stem());
  }
  ASSIGN_OR_RETURN(std::vector<std::filesystem::path> files, FilesIn(folder, ".json"));
  std::erase_if(files, [&](const std::filesystem::path& file) {
    return !stems.contains(file.stem()) && !HasShapes(file);
  });
  return files;
}

}  // namespace

bool IsLabelMe(const std::filesystem::path& folder) {
  return std::ranges::any_of(
      FilesIn(folder, ".json").value_or(std::vector<std::filesystem::path>()), HasShapes);
}

absl::StatusOr<DatasetPtr> OpenLabelMe(const std::filesystem::path& folder) {
  DatasetInfo info = {.name = platform::FolderName(folder), .labels_axes = false};
  std::vector<Label> labels;
  int others = 0;
  ASSIGN_OR_RETURN(const auto sources, LabelMeFiles(folder));
  for (const std::filesystem::path& source : sources) {
    Truth& truth =
        labels.emplace_back(std::filesystem::path(source).replace_extension(), "", source).truth;
    RETURN_IF_ERROR(ReadJson(source, [&](const nlohmann::json& file) {
      truth.size = {StatedSide(file, "imageWidth"), StatedSide(file, "imageHeight")};
      for (const nlohmann::json& shape : file.at("shapes"))
        others += AddShape(shape, truth) ? 0 : 1;
    }));
    info.labels_axes |= !truth.axes.empty();
    info.labels_centres |= !truth.centres.empty();
  }
  if (!info.labels_axes && !info.labels_centres) {
    return absl::InvalidArgumentError(
        folder.string() +
        ": LabelMe's files hold no line for an axis, and no point or circle for a centre");
  }
  if (!info.labels_axes) info.metrics = {"centres"};
  if (others > 0)
    info.notes.push_back(absl::StrCat("Shapes that are no line, point or circle are left out, ",
                                      others, " in all."));
  return JoinLabels(std::move(info), labels, {folder}, MissingImage::kError);
}

}  // namespace symbench::datasets
