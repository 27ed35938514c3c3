#include "datasets/competitions/labelled_set.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/band.h"
#include "core/names.h"
#include "core/status_macros.h"
#include "core/text.h"
#include "datasets/image_files.h"
#include "datasets/label_frame.h"
#include "platform/file.h"

namespace symbench::datasets {
namespace {

namespace fs = std::filesystem;

class LabelledSet : public Dataset {
 public:
  LabelledSet(DatasetInfo info, std::vector<Label> labels)
      : Dataset(std::move(info)), labels_(std::move(labels)) {}

  absl::StatusOr<Sample> Load(int index) const override {
    ASSIGN_OR_RETURN(io::Image image, io::Image::Read(labels_[index].image));
    Truth truth = labels_[index].truth;
    RETURN_IF_ERROR(
        CheckStatedSize(truth.size, image.size(), labels_[index].source, labels_[index].image));
    truth.size = image.size();
    return Sample{std::move(image), std::move(truth)};
  }

 private:
  std::vector<Label> labels_;
};

// The same for an image and for any label of it.
fs::path Key(fs::path image) {
  if (IsImageFile(image)) image.replace_extension();
  return fs::absolute(image).lexically_normal();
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
    return WrongShape(label.source, "a point of " + label.image.filename().string(),
                      absl::StrCat("(", point.x, ", ", point.y, ")"), "pixel coordinates");
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Label>> OnePerImage(const std::vector<Label>& labels) {
  std::vector<Label> merged;
  std::map<fs::path, size_t> positions;
  for (const Label& label : labels) {
    RETURN_IF_ERROR(CheckCoordinates(label));
    const auto [position, is_new] = positions.emplace(Key(label.image), merged.size());
    if (is_new) {
      merged.push_back(label);
    } else {
      std::vector<TrueAxis>& axes = merged[position->second].truth.axes;
      axes.insert(axes.end(), label.truth.axes.begin(), label.truth.axes.end());
    }
  }
  return merged;
}

absl::StatusOr<std::map<fs::path, ImageFile>> ImagesByKey(std::vector<fs::path> inputs) {
  std::erase_if(inputs, [](const fs::path& input) { return !fs::exists(input); });
  std::map<fs::path, ImageFile> by_key;
  if (inputs.empty()) return by_key;
  ASSIGN_OR_RETURN(const std::vector<ImageFile> images, FindImages(inputs));
  for (const ImageFile& image : images) {
    const auto [other, is_new] = by_key.emplace(Key(image.path), image);
    if (is_new) continue;
    return absl::InvalidArgumentError(absl::StrCat(other->second.path.string(), " and ",
                                                   image.path.string(), " would share one label"));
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
                                      const std::vector<fs::path>& inputs, MissingImage missing) {
  ASSIGN_OR_RETURN(std::vector<Label> merged, OnePerImage(labels));
  ASSIGN_OR_RETURN(auto unlabelled, ImagesByKey(inputs));
  std::vector<Label> present;
  for (int i = 0; i < std::ssize(merged); ++i) {
    Label& label = merged[i];
    const auto found = unlabelled.extract(Key(label.image));
    if (found.empty() && missing == MissingImage::kError) {
      return absl::NotFoundError(label.source.string() + " is a label without its image");
    }
    if (found.empty()) {
      info.absent.push_back(Key(label.image).filename());
      continue;
    }
    label.image = found.mapped().path;
    info.items.push_back({found.mapped().name, label.subset, i % kFolds, label.image});
    present.push_back(std::move(label));
  }
  std::vector<std::string> left_out;
  for (const auto& [key, image] : unlabelled) {
    left_out.push_back(image.path.filename());
    info.absent.push_back(image.name);
  }
  if (!left_out.empty() && missing == MissingImage::kNumberedSet) {
    return absl::InvalidArgumentError(
        absl::StrCat(info.name, " has no label for ", ListNames(left_out)));
  }
  if (!left_out.empty()) {
    info.notes.push_back(
        ValidUtf8(absl::StrCat("Images without a label are left out, ", left_out.size(),
                               " in all: ", ListNames(left_out), ".")));
  }
  if (present.empty()) {
    return absl::NotFoundError(absl::StrCat(
        info.name,
        " has none of its images: ", labels.empty() ? "nor any label" : ListNames(info.absent)));
  }
  return std::make_shared<LabelledSet>(std::move(info), std::move(present));
}

absl::StatusOr<std::vector<fs::path>> FilesIn(const fs::path& folder, std::string_view extension) {
  if (!fs::is_directory(folder)) return std::vector<fs::path>{};
  ASSIGN_OR_RETURN(std::vector<fs::path> files, platform::ListFolder(folder));
  std::erase_if(files,
                [&](const fs::path& file) { return platform::Extension(file) != extension; });
  return files;
}

}  // namespace symbench::datasets
