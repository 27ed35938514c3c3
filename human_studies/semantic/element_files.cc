#include "human_studies/semantic/element_files.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>
#include <set>
#include <stdexcept>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/band.h"
#include "core/names.h"
#include "core/status_macros.h"
#include "core/text.h"
#include "datasets/name_index.h"
#include "io/csv.h"
#include "io/geometry_columns.h"
#include "platform/file.h"

namespace symbench::human_studies::semantic {
namespace {

using Json = nlohmann::json;

constexpr double kMinConfidence = 0.5;

absl::StatusOr<cv::Rect2d> ReadRectangle(const io::CsvTable& table, int row) {
  ASSIGN_OR_RETURN(const double x, io::ReadCoordinate(table, row, "x"));
  ASSIGN_OR_RETURN(const double y, io::ReadCoordinate(table, row, "y"));
  ASSIGN_OR_RETURN(const double width, table.Number(row, "width", 1, kMaxCoordinatePx));
  ASSIGN_OR_RETURN(const double height, table.Number(row, "height", 1, kMaxCoordinatePx));
  return cv::Rect2d(x - width / 2, y - height / 2, width, height);
}

// The functions on JSON report a fault by exception, as the library does.
std::vector<double> Numbers(const Json& entry, const char* key, size_t count) {
  auto numbers = entry.at(key).get<std::vector<double>>();
  if (numbers.size() != count) {
    throw std::invalid_argument(
        absl::StrCat(key, " has ", numbers.size(), " numbers; expected ", count));
  }
  if (std::ranges::any_of(numbers, [](double v) { return std::abs(v) > kMaxCoordinatePx; })) {
    throw std::invalid_argument(absl::StrCat(key, " has a number beyond ", kMaxCoordinatePx));
  }
  return numbers;
}

// COCO's keypoints are the indices of pixels, as ours are and as Detectron2 reads them, while its
// boxes are measured from the corner of the first pixel. Nothing if it has no box and too few
// joints.
std::optional<SceneElement> Person(const Json& entry) {
  const Point corner(0.5, 0.5);
  const std::vector<double> values = Numbers(entry, "keypoints", 3 * kJoints.size());
  SceneElement person{.label = "person", .pose = Pose{}};
  Point low(kMaxCoordinatePx, kMaxCoordinatePx);
  Point high = -low;
  for (size_t i = 0; i < kJoints.size(); ++i) {
    if (values[3 * i + 2] < kMinConfidence) continue;
    const Point joint(values[3 * i], values[3 * i + 1]);
    (*person.pose)[i] = joint;
    low = {std::min(low.x, joint.x), std::min(low.y, joint.y)};
    high = {std::max(high.x, joint.x), std::max(high.y, joint.y)};
  }
  person.box = {low, cv::Size2d(high - low)};
  if (entry.contains("bbox")) {
    const std::vector<double> box = Numbers(entry, "bbox", 4);
    person.box = {Point(box[0], box[1]) - corner, cv::Size2d(box[2], box[3])};
  }
  if (person.box.width < 1 || person.box.height < 1) return std::nullopt;
  return person;
}

// The position of the image that each image_id stands for.
std::map<Json, int> MatchImages(const Json& file, const std::vector<std::string>& images) {
  const datasets::NameIndex index(images);
  const auto find = [&](const Json& name) {
    if (name.is_string()) return index.Find(name.get<std::string>());
    const std::optional<int> plain = index.Find(name.dump());
    return plain ? plain : index.Find(absl::StrFormat("%012d", name.get<int64_t>()));
  };
  std::map<Json, int> positions;
  std::set<Json> all;
  for (const Json& entry : file.is_array() ? file : file.at("images")) {
    const Json& id = entry.at(file.is_array() ? "image_id" : "id");
    all.insert(id);
    if (const auto position = find(file.is_array() ? id : entry.at("file_name")))
      positions[id] = *position;
  }
  if (file.is_array() && all.size() == 1 && images.size() == 1) positions[*all.begin()] = 0;
  if (positions.empty() && !all.empty())
    throw std::invalid_argument("it has none of the images " + ListNames(images));
  return positions;
}

}  // namespace

absl::StatusOr<std::map<ElementKind, std::vector<SceneElement>>> ReadElements(
    const std::filesystem::path& path, const WordNet& wordnet) {
  ASSIGN_OR_RETURN(const io::CsvTable table,
                   io::CsvTable::Read(path, {"kind", "class", "x", "y", "width", "height"}));
  std::map<ElementKind, std::vector<SceneElement>> elements;
  for (int row = 0; row < table.rows(); ++row) {
    const std::string kind = absl::AsciiStrToLower(table.Text(row, "kind"));
    if (kind != "patch" && kind != "object") {
      return table.Error(row, absl::StrCat("kind is '", kind, "'; expected patch or object"));
    }
    SceneElement element{.label = absl::AsciiStrToLower(table.Text(row, "class"))};
    if (kind == "object" && !wordnet.Find(element.label)) {
      return table.Error(row,
                         absl::StrCat("class is '", element.label, "'; expected an English noun"));
    }
    ASSIGN_OR_RETURN(element.box, ReadRectangle(table, row));
    std::vector<SceneElement>& list =
        elements[kind == "patch" ? ElementKind::kPatch : ElementKind::kObject];
    if (list.size() == kMaxElements) {
      return table.Error(
          row, absl::StrCat("more than ", kMaxElements, " of one kind, which is the limit"));
    }
    list.push_back(std::move(element));
  }
  if (elements.empty()) return absl::InvalidArgumentError(path.string() + " holds no elements");
  return elements;
}

absl::StatusOr<std::vector<std::vector<SceneElement>>> ReadKeypoints(
    const std::filesystem::path& path, const std::vector<std::string>& images) {
  ASSIGN_OR_RETURN(std::string bytes, platform::ReadFile(path));
  std::vector<std::vector<SceneElement>> people(images.size());
  int number = 0;
  try {
    const Json file = Json::parse(DecodeText(std::move(bytes)));
    const std::map<Json, int> positions = MatchImages(file, images);
    for (const Json& entry : file.is_array() ? file : file.at("annotations")) {
      ++number;
      const auto image = positions.find(entry.at("image_id"));
      if (image == positions.end() || entry.value("iscrowd", 0) != 0) continue;
      std::vector<SceneElement>& list = people[image->second];
      if (std::optional<SceneElement> person = Person(entry)) list.push_back(*std::move(person));
      if (list.size() > kMaxElements) {
        throw std::invalid_argument(
            absl::StrCat("an image has more than ", kMaxElements, " people"));
      }
    }
  } catch (const std::exception& error) {
    return absl::InvalidArgumentError(absl::StrCat(
        path.string(), number > 0 ? absl::StrCat(", person ", number) : "", ": ", error.what()));
  }
  return people;
}

}  // namespace symbench::human_studies::semantic
