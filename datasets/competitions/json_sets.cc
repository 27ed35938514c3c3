#include "datasets/competitions/json_sets.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "core/text.h"
#include "datasets/competitions/json_labels.h"
#include "datasets/competitions/labelled_set.h"
#include "datasets/image_files.h"
#include "nlohmann/json.hpp"
#include "platform/file.h"

namespace symbench::datasets {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr std::array<const char*, 3> kSplits = {"train", "val", "test"};
constexpr double kMaxOrder = 10'000;

// From its top, bottom, left and right, with or without its centre before them. The authors' loader
// passes over any further points.
Box Ellipse(const std::vector<Point>& points) {
  const Point* rim = &points[points.size() == 4 ? 0 : 1];
  const Segment across{rim[2], rim[3]};
  return {points.size() > 4 ? points[0] : (rim[0] + rim[1] + rim[2] + rim[3]) / 4, Length(across),
          Length({rim[0], rim[1]}), Degrees(Orientation(across))};
}

// The labelling tool stores it as a number or as text.
int Order(const json& figure) {
  const json value = figure.value("/attributes/0/value"_json_pointer, json(0));
  double order = value.is_number() ? value.get<double>() : 0;
  const bool read = value.is_number() || absl::SimpleAtod(value.get<std::string>(), &order);
  if (!read || !(std::abs(order) <= kMaxOrder)) {
    throw std::invalid_argument("an order is " + value.dump() + "; expected a whole number");
  }
  return std::abs(static_cast<int>(order));
}

// False if it has too few or too many points for its kind.
bool AddFigure(const json& figure, Truth& truth) {
  const std::string label = figure.at("label");
  const auto shape = [&](size_t minimum) {
    return Points(figure.at("shape").at("coordinates"), minimum);
  };
  if (label == "rotation-polygon" || label == "rotation-circle") {
    const Point centre = shape(1)[0];
    truth.centres.push_back(
        {.position = {std::trunc(centre.x), std::trunc(centre.y)}, .order = Order(figure)});
    return true;
  }
  if (label != "reflection" && label != "reflection-circle") return true;
  const std::vector<Point> points = shape(0);
  if (label == "reflection" || points.size() == 2) {
    for (size_t i = 1; i < points.size(); ++i) truth.axes.push_back({{points[i - 1], points[i]}});
    return points.size() >= 2;
  }
  if (points.size() >= 4) truth.ellipses.push_back(Ellipse(points));
  return points.size() == 4 || points.size() == 5;
}

struct DendiPart {
  fs::path root;
  std::string task;
};

DendiPart PartOf(const fs::path& folder) {
  if (fs::is_directory(folder / "symmetry")) return {folder, "reflection"};
  return {(fs::absolute(folder) / "../..").lexically_normal(), platform::FolderName(folder)};
}

absl::StatusOr<std::vector<Label>> ListedBySplit(const fs::path& root, const fs::path& split_file) {
  std::vector<Label> labels;
  RETURN_IF_ERROR(ReadJson(split_file, [&](const json& lists) {
    for (const std::string split : kSplits) {
      const json& images = lists.at(split + "_img");
      for (size_t i = 0; i < images.size(); ++i) {
        labels.push_back({root / images.at(i).get<std::string>(), split,
                          root / lists.at(split + "_ann").at(i).get<std::string>()});
      }
    }
  }));
  return labels;
}

absl::StatusOr<std::vector<Label>> FoundBelow(const fs::path& folder) {
  std::vector<Label> labels;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error)) {
    const fs::path image = fs::path(entry->path()).replace_extension();
    const bool hidden = image.filename().string().starts_with('.');
    if (platform::Extension(entry->path()) != ".json" || !IsImageFile(image) || hidden) continue;
    labels.push_back({.image = image, .source = entry->path()});
  }
  if (error) return absl::NotFoundError(absl::StrCat(folder.string(), ": ", error.message()));
  std::ranges::sort(labels, {}, &Label::source);
  return labels;
}

}  // namespace

bool IsLdrs(const fs::path& folder) {
  return std::ranges::any_of(kSplits, [&](const char* split) {
    const auto sources = FilesIn(folder / split, ".json");
    return sources.ok() && !sources->empty();
  });
}

absl::StatusOr<DatasetPtr> OpenLdrs(const fs::path& folder) {
  std::vector<Label> labels;
  std::vector<fs::path> inputs;
  for (const char* split : kSplits) {
    ASSIGN_OR_RETURN(const auto sources, FilesIn(inputs.emplace_back(folder / split), ".json"));
    for (const fs::path& source : sources) {
      Label& label = labels.emplace_back(fs::path(source).replace_extension(), split, source);
      RETURN_IF_ERROR(ReadJson(source, [&](const json& file) {
        for (const json& shape : file.at("shapes")) {
          const std::vector<Point> ends = Points(shape.at("points"), 2);
          label.truth.axes.push_back({{ends[0], ends[1]}});
        }
      }));
    }
  }
  return JoinLabels({.name = platform::FolderName(folder), .metrics = {"cvpr2013"}}, labels, inputs,
                    MissingImage::kError);
}

bool IsDendi(const fs::path& folder) {
  const auto [root, task] = PartOf(folder);
  return (task == "reflection" || task == "rotation") && fs::is_directory(root / "symmetry" / task);
}

absl::StatusOr<DatasetPtr> OpenDendi(const fs::path& folder) {
  const auto [root, task] = PartOf(folder);
  const fs::path split_file = root / (task + "_split.json");
  const bool has_split = fs::exists(split_file);
  ASSIGN_OR_RETURN(std::vector<Label> labels, has_split ? ListedBySplit(root, split_file)
                                                        : FoundBelow(root / "symmetry" / task));
  std::vector<fs::path> images;
  int irregular = 0;
  for (Label& label : labels) {
    // A part of the set lacks both files of an image that the split lists.
    if (!fs::exists(images.emplace_back(label.image))) continue;
    RETURN_IF_ERROR(ReadJson(label.source, [&](const json& file) {
      for (const json& figure : file.at("figures"))
        irregular += AddFigure(figure, label.truth) ? 0 : 1;
    }));
  }
  std::vector<std::string> notes;
  if (irregular > 0) {
    notes.push_back(
        absl::StrCat("Shapes with an irregular number of points: ", irregular,
                     ". One with too few is left out, and a circle takes its first five."));
  }
  const bool rotation = task == "rotation";
  return JoinLabels({.name = rotation ? "dendi-rotation" : "dendi",
                     .metrics = {rotation ? "centres" : "cvpr2013"},
                     .labels_axes = !rotation,
                     .labels_centres = rotation,
                     .notes = notes},
                    labels, images, has_split ? MissingImage::kPartialSet : MissingImage::kError);
}

}  // namespace symbench::datasets
