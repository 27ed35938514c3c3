#include "datasets/competitions/labelled_set.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/band.h"
#include "core/names.h"
#include "core/status_macros.h"
#include "io/file.h"
#include "io/picture_files.h"

namespace symbench {
namespace {

namespace fs = std::filesystem;

class LabelledSet : public Dataset {
 public:
  LabelledSet(DatasetInfo info, std::vector<Label> labels)
      : Dataset(std::move(info)), labels_(std::move(labels)) {}

  absl::StatusOr<Sample> Load(int index) const override {
    ASSIGN_OR_RETURN(Picture picture, Picture::Read(labels_[index].picture));
    Truth truth = labels_[index].truth;
    truth.size = picture.size();
    return Sample{std::move(picture), std::move(truth)};
  }

 private:
  std::vector<Label> labels_;
};

// The same for a picture and for any label of it.
fs::path Key(fs::path picture) {
  if (IsPictureFile(picture)) picture.replace_extension();
  return fs::absolute(picture).lexically_normal();
}

absl::Status CheckCoordinates(const Label& label) {
  std::vector<Point> points;
  for (const TrueAxis& axis : label.truth.axes) {
    points.insert(points.end(), {axis.segment.a, axis.segment.b});
  }
  for (const Centre& centre : label.truth.centres) points.push_back(centre.position);
  for (const Box& box : label.truth.ellipses) {
    points.insert(points.end(), {box.centre, {box.width_px, box.height_px}});
  }
  for (const Point point : points) {
    if (std::abs(point.x) <= kMaxCoordinatePx && std::abs(point.y) <= kMaxCoordinatePx) continue;
    return WrongShape(label.source, "a point of " + label.picture.filename().string(),
                      absl::StrCat("(", point.x, ", ", point.y, ")"), "pixel coordinates");
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Label>> OnePerPicture(const std::vector<Label>& labels) {
  std::vector<Label> merged;
  std::map<fs::path, size_t> positions;
  for (const Label& label : labels) {
    RETURN_IF_ERROR(CheckCoordinates(label));
    const auto [position, is_new] = positions.emplace(Key(label.picture), merged.size());
    if (is_new) {
      merged.push_back(label);
    } else {
      std::vector<TrueAxis>& axes = merged[position->second].truth.axes;
      axes.insert(axes.end(), label.truth.axes.begin(), label.truth.axes.end());
    }
  }
  return merged;
}

absl::StatusOr<std::map<fs::path, PictureFile>> PicturesByKey(std::vector<fs::path> inputs) {
  std::erase_if(inputs, [](const fs::path& input) { return !fs::exists(input); });
  std::map<fs::path, PictureFile> by_key;
  if (inputs.empty()) return by_key;
  ASSIGN_OR_RETURN(const std::vector<PictureFile> pictures, FindPictures(inputs));
  for (const PictureFile& picture : pictures) {
    const auto [other, is_new] = by_key.emplace(Key(picture.path), picture);
    if (is_new) continue;
    return absl::InvalidArgumentError(absl::StrCat(
        other->second.path.string(), " and ", picture.path.string(), " would share one label"));
  }
  return by_key;
}

}  // namespace

absl::Status WrongShape(const fs::path& source, std::string_view what, std::string_view found,
                        std::string_view expected) {
  return absl::InvalidArgumentError(
      absl::StrCat(source.string(), ": ", what, " is ", found, "; expected ", expected));
}

absl::StatusOr<DatasetPtr> JoinLabels(DatasetInfo info, const std::vector<Label>& labels,
                                      const std::vector<fs::path>& inputs, MissingPicture missing) {
  ASSIGN_OR_RETURN(std::vector<Label> merged, OnePerPicture(labels));
  ASSIGN_OR_RETURN(auto unlabelled, PicturesByKey(inputs));
  std::vector<Label> present;
  for (int i = 0; i < std::ssize(merged); ++i) {
    Label& label = merged[i];
    const auto found = unlabelled.extract(Key(label.picture));
    if (found.empty() && missing == MissingPicture::kError) {
      return absl::NotFoundError(label.source.string() + " is a label without its picture");
    }
    if (found.empty()) {
      info.absent.push_back(Key(label.picture).filename());
      continue;
    }
    label.picture = found.mapped().path;
    info.items.push_back({found.mapped().name, label.subset, i % kFolds, label.picture.filename()});
    present.push_back(std::move(label));
  }
  std::vector<std::string> strays;
  strays.reserve(unlabelled.size());
  for (const auto& [key, picture] : unlabelled) strays.push_back(picture.path);
  if (!strays.empty()) {
    return absl::InvalidArgumentError(
        absl::StrCat(info.name, " has no label for ", ListNames(strays)));
  }
  if (present.empty()) {
    return absl::NotFoundError(absl::StrCat(
        info.name,
        " has none of its pictures: ", labels.empty() ? "nor any label" : ListNames(info.absent)));
  }
  return std::make_shared<LabelledSet>(std::move(info), std::move(present));
}

absl::StatusOr<std::vector<fs::path>> FilesIn(const fs::path& folder, std::string_view extension) {
  if (!fs::is_directory(folder)) return std::vector<fs::path>{};
  ASSIGN_OR_RETURN(std::vector<fs::path> files, ListFolder(folder));
  std::erase_if(files, [&](const fs::path& file) { return Extension(file) != extension; });
  return files;
}

}  // namespace symbench
