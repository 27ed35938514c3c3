#include "human_studies/semantic/scene.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "human_studies/semantic/view.h"

namespace symbench::human_studies::semantic {
namespace {

double Contrast(double a, double b) { return std::abs(a - b) / (a + b); }

Divergence OfPair(const cv::Rect2d& left, const cv::Rect2d& right, double axis_x) {
  const Point a = CentreOf(left);
  const Point b = CentreOf(right);
  const double diagonal =
      (std::hypot(left.width, left.height) + std::hypot(right.width, right.height)) / 2;
  const double position = std::min(1.0, std::hypot(a.x + b.x - 2 * axis_x, a.y - b.y) / diagonal);
  const double size = Contrast(left.area(), right.area());
  const double ratio = Contrast(left.width / left.height, right.width / right.height);
  return {position, size, ratio, (position + size + ratio) / 3};
}

// Names that Prolog writes without quotes.
std::vector<std::string> Identifiers(ElementKind kind, std::span<const SceneElement> elements) {
  std::map<std::string, int> counts;
  std::vector<std::string> names;
  for (const SceneElement& element : elements) {
    std::string stem = kind == ElementKind::kPatch ? "patch" : absl::AsciiStrToLower(element.label);
    std::ranges::replace_if(stem, [](char letter) { return !absl::ascii_isalnum(letter); }, '_');
    if (!absl::ascii_isalpha(stem[0]) || (kind == ElementKind::kObject && stem == "patch"))
      stem = "object";
    names.push_back(absl::StrCat(stem, "_", ++counts[stem]));
  }
  return names;
}

std::string Measured(double value) {
  return std::isnan(value) ? "unknown" : absl::StrFormat("%.4f", value);
}

std::string ElementFacts(const std::string& name, std::string_view kind,
                         const SceneElement& element) {
  const Point centre = CentreOf(element.box);
  std::string facts =
      absl::StrFormat("element(%s, %s, %s, rect(%.2f, %.2f, %.2f, %.2f)).\n", name, kind,
                      element.label.empty() ? "unknown" : QuotedAtom(element.label), centre.x,
                      centre.y, element.box.width, element.box.height);
  for (size_t i = 0; element.pose && i < kJoints.size(); ++i) {
    if (const std::optional<Point>& joint = (*element.pose)[i]) {
      absl::StrAppendFormat(&facts, "joint(%s, %s, %.2f, %.2f).\n", name, kJoints[i], joint->x,
                            joint->y);
    }
  }
  return facts;
}

std::string StructureFacts(const std::string& name, const Structure& structure,
                           const SceneElement& left, const SceneElement& right) {
  const auto& [position, size, ratio, mean] = structure.divergence;
  std::string facts = absl::StrFormat("divergence(%s, %.4f, %.4f, %.4f, %.4f).\n", name, position,
                                      size, ratio, mean);
  if (!std::isnan(structure.perceptual) || !std::isnan(structure.semantic)) {
    absl::StrAppendFormat(&facts, "similarity(%s, %s, %s).\n", name, Measured(structure.perceptual),
                          Measured(structure.semantic));
  }
  if (!left.pose || !right.pose) return facts;
  for (const auto& [part, value] : ComparePoses({left.box, *left.pose}, {right.box, *right.pose})) {
    absl::StrAppendFormat(&facts, "pose_divergence(%s, %s, %.4f).\n", name, part, value);
  }
  return facts;
}

}  // namespace

std::vector<Structure> FindStructures(std::span<const SceneElement> elements, double axis_x,
                                      double maximum) {
  std::vector<Structure> structures;
  for (int i = 0; i < std::ssize(elements); ++i) {
    const cv::Rect2d& box = elements[i].box;
    const double offset = std::min(1.0, std::abs(CentreOf(box).x - axis_x) / box.width);
    structures.push_back({i, i, {.position = offset, .mean = offset}});
    if (CentreOf(box).x >= axis_x) continue;
    for (int j = 0; j < std::ssize(elements); ++j) {
      if (CentreOf(elements[j].box).x <= axis_x) continue;
      const Divergence divergence = OfPair(box, elements[j].box, axis_x);
      if (divergence.mean <= maximum) structures.push_back({i, j, divergence});
    }
  }
  return structures;
}

std::string Facts(ElementKind kind, std::span<const SceneElement> elements,
                  std::span<const Structure> structures, double axis_x) {
  const std::string_view kind_name = kind == ElementKind::kPatch ? "patch" : "object";
  const std::vector<std::string> names = Identifiers(kind, elements);
  std::string facts = absl::StrFormat("looked_for(%s, axis(%.2f)).\n", kind_name, axis_x);
  for (size_t i = 0; i < elements.size(); ++i)
    facts += ElementFacts(names[i], kind_name, elements[i]);
  for (const Structure& structure : structures) {
    const int left = structure.left;
    const int right = structure.right;
    const std::string members = left == right ? names[left] : names[left] + ", " + names[right];
    facts += StructureFacts("[" + members + "]", structure, elements[left], elements[right]);
  }
  return facts;
}

std::string QuotedAtom(std::string_view text) {
  std::string atom = "'";
  for (const char letter : text) {
    if (letter == '\'' || letter == '\\' || absl::ascii_iscntrl(letter)) {
      absl::StrAppendFormat(&atom, "\\x%x\\", static_cast<int>(letter));
    } else {
      atom += letter;
    }
  }
  return atom + "'";
}

double IntersectionOverUnion(const cv::Rect2d& first, const cv::Rect2d& second) {
  const double shared = (first & second).area();
  return shared / (first.area() + second.area() - shared);
}

std::vector<SceneElement> WithPeople(std::vector<SceneElement> objects,
                                     std::span<const SceneElement> people) {
  std::erase_if(objects, [&](const SceneElement& object) {
    return object.label == "person" && std::ranges::any_of(people, [&](const SceneElement& person) {
             return IntersectionOverUnion(object.box, person.box) >= 0.5;
           });
  });
  objects.insert(objects.end(), people.begin(), people.end());
  return objects;
}

}  // namespace symbench::human_studies::semantic
