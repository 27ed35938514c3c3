#include "human_studies/semantic/explanation.h"

#include <algorithm>
#include <array>
#include <opencv2/imgproc.hpp>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "core/drawing.h"
#include "core/parallel.h"
#include "core/prediction.h"
#include "core/status_macros.h"

namespace symbench::human_studies::semantic {
namespace {

constexpr int kPatchesDrawn = 6;  // Of each verdict.
constexpr uint32_t kSymmetricPatchColour = 0x5CFFC8;

absl::StatusOr<std::string> AboutPatches(const SemanticModel& model, const View& view,
                                         const GivenElements& given) {
  if (given.elements.empty()) return model.PatchFacts(view);
  const auto patches = given.elements.find(ElementKind::kPatch);
  if (patches == given.elements.end()) return "";
  return model.FactsAbout(ElementKind::kPatch, patches->second, view);
}

absl::StatusOr<std::string> AboutObjects(const SemanticModel& model, const io::Image& image,
                                         const View& view, const GivenElements& given) {
  std::vector<SceneElement> objects;
  if (given.elements.contains(ElementKind::kObject)) {
    objects = given.elements.at(ElementKind::kObject);
  } else if (given.elements.empty() && model.HasObjects().ok()) {
    ASSIGN_OR_RETURN(objects, model.FindObjects(image));
  } else if (given.people.empty()) {
    return "";
  }
  return model.FactsAbout(ElementKind::kObject, WithPeople(std::move(objects), given.people), view);
}

// "[a, b]" as "a and b".
std::string InWords(const std::string& list) {
  return absl::StrReplaceAll(list, {{"[", ""}, {"]", ""}, {", ", " and "}});
}

// A line for each solution of a goal, whose values fill the places $0, $1 and so on.
struct Wording {
  const char* goal;
  const char* line;
};

constexpr Wording kWordings[] = {
    {"symmetry_stats(N, S, _, _)", "Patches: $1 of $0 are symmetric."},
    {"symmetry_stats(_, _S, D, V), _S > 0",
     "  Their mean divergence is $0, and their mean similarity $1."},
    {"symmetrical_objects_stats(N, S, _, _)", "Objects: $1 of $0 are symmetric."},
    {"symmetrical_objects([E])", "  Supports: $0 is on the axis."},
    {"symmetrical_objects([A, B]), divergence([A, B], D)",
     "  Supports: $0 mirrors $1 (divergence $2)."},
    {"symmetrical_body_pose(S, P), P \\= []", "  Supports: the $1 of $0."},
    {"non_symmetrical_objects(E), orientation(E, Side)",
     "  Breaks: $0, on the $1, has no partner."},
    {"non_symmetrical_body_pose(S, P), P \\= []", "  Breaks: the $1 of $0."},
};

// Draws in the view's coordinates.
class Canvas {
 public:
  Canvas(const cv::Mat& pixels, const View& view, int max_side_px)
      : view_(view), size_(pixels.size()), image_(ColourCopy(pixels, max_side_px)) {
    image_ = image_ * 0.7 + cv::Scalar::all(20);
  }

  const cv::Mat& image() const { return image_; }

  void Line(Point from, Point to, uint32_t rgb, int weight) {
    cv::line(image_, At(from), At(to), Bgr(rgb), weight * Pen(), cv::LINE_AA);
  }

  void Rectangle(const cv::Rect2d& box, uint32_t rgb, int weight) {
    const std::array corners = {box.tl(), Point(box.br().x, box.y), box.br(),
                                Point(box.x, box.br().y)};
    for (size_t i = 0; i < corners.size(); ++i) Line(corners[i], corners[(i + 1) % 4], rgb, weight);
  }

  void Dot(Point centre, uint32_t rgb) { Line(centre, centre, rgb, 5); }

  void Label(Point corner, const std::string& text, uint32_t rgb) {
    const double scale = 0.42 * Pen();
    const cv::Size size =
        cv::getTextSize(text, cv::FONT_HERSHEY_SIMPLEX, scale, Pen(), nullptr) + cv::Size(4, 6);
    const cv::Point at(std::max(0, std::min(At(corner).x, image_.cols - size.width)),
                       std::max(0, std::min(At(corner).y, image_.rows - size.height)));
    cv::rectangle(image_, cv::Rect(at, size), Bgr(rgb), cv::FILLED);
    cv::putText(image_, text, at + cv::Point(2, size.height - 4), cv::FONT_HERSHEY_SIMPLEX, scale,
                cv::Scalar::all(255), Pen(), cv::LINE_AA);
  }

 private:
  static cv::Scalar Bgr(uint32_t rgb) {
    return cv::Scalar(rgb & 0xFF, (rgb >> 8) & 0xFF, rgb >> 16);
  }
  int Pen() const { return 1 + std::max(image_.cols, image_.rows) / 900; }
  cv::Point At(Point in_view) const {
    return Rescale(view_.ToImage(in_view), size_, image_.size());
  }

  const View& view_;
  cv::Size size_;
  cv::Mat image_;
};

Point PointAt(const Solution& solution, int first) {
  return {std::stod(solution[first].value), std::stod(solution[first + 1].value)};
}

// The bindings are the identifier, the centre and the size.
void DrawElement(const Solution& element, ElementKind kind, uint32_t rgb, Canvas& canvas) {
  const Point half = PointAt(element, 3) / 2;
  const cv::Rect2d box(PointAt(element, 1) - half, PointAt(element, 1) + half);
  canvas.Rectangle(box, rgb, kind == ElementKind::kObject ? 3 : 1);
  if (kind == ElementKind::kObject) canvas.Label(box.tl(), element[0].value, rgb);
}

absl::Status DrawPatches(Prolog& prolog, Canvas& canvas) {
  // Patches are listed by falling size.
  ASSIGN_OR_RETURN(
      const std::vector<Solution> lone,
      prolog.Solve(absl::StrCat("partition_elements(patch, _, _Lone), limit(", kPatchesDrawn,
                                ", member(E, _Lone)), element(E, _, _, rect(X, Y, W, H))")));
  for (const Solution& patch : lone)
    DrawElement(patch, ElementKind::kPatch, kFalseAlarmColour, canvas);
  ASSIGN_OR_RETURN(
      const std::vector<Solution> paired,
      prolog.Solve(absl::StrCat(
          "limit(", kPatchesDrawn,
          ", order_by([desc(_V)], (symmetrical_structure(patch, _S), "
          "perceptual_similarity(_S, _V)))), member(E, _S), element(E, _, _, rect(X, Y, W, H))")));
  for (const Solution& patch : paired)
    DrawElement(patch, ElementKind::kPatch, kSymmetricPatchColour, canvas);
  return absl::OkStatus();
}

absl::Status DrawObjects(Prolog& prolog, Canvas& canvas) {
  for (const auto& [goal, rgb] : {std::pair("non_symmetrical_objects(E)", kFalseAlarmColour),
                                  std::pair("symmetrical_element(E)", kHitColour)}) {
    ASSIGN_OR_RETURN(const std::vector<Solution> objects,
                     prolog.Solve(absl::StrCat(goal, ", element(E, object, _, rect(X, Y, W, H))")));
    for (const Solution& object : objects) DrawElement(object, ElementKind::kObject, rgb, canvas);
  }
  ASSIGN_OR_RETURN(
      const std::vector<Solution> links,
      prolog.Solve("symmetrical_objects([_A, _B]), element(_A, _, _, rect(X, Y, _, _)), "
                   "element(_B, _, _, rect(U, V, _, _))"));
  for (const Solution& link : links) canvas.Line(PointAt(link, 0), PointAt(link, 2), kHitColour, 2);
  ASSIGN_OR_RETURN(const std::vector<Solution> joints, prolog.Solve("joint(_, _, X, Y)"));
  for (const Solution& joint : joints) canvas.Dot(PointAt(joint, 0), 0xFFFFFF);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Description> DescribeImage(const SemanticModel& model, const io::Image& image,
                                          const View& view, const GivenElements& given, int jobs) {
  std::array<std::string, 2> facts;
  RETURN_IF_ERROR(ParallelFor(2, jobs, [&](int i) -> absl::Status {
    if (i == 0 && !model.HasFeatures().ok()) return absl::OkStatus();
    ASSIGN_OR_RETURN(facts[i], i == 0 ? AboutPatches(model, view, given)
                                      : AboutObjects(model, image, view, given));
    return absl::OkStatus();
  }));
  Description description{facts[0] + facts[1]};
  if (!model.HasFeatures().ok()) {
    description.omissions.push_back(absl::StrCat("patches and perceptual similarity are left out: ",
                                                 model.HasFeatures().message()));
  }
  if (given.elements.empty() && !model.HasObjects().ok()) {
    description.omissions.push_back(
        absl::StrCat("objects were not looked for: ", model.HasObjects().message()));
  }
  if (description.facts.empty())
    return absl::UnavailableError(absl::StrJoin(description.omissions, "\n"));
  return description;
}

absl::StatusOr<std::string> ExplainInWords(Prolog& prolog) {
  std::string words;
  for (const auto& [goal, line] : kWordings) {
    ASSIGN_OR_RETURN(const std::vector<Solution> solutions, prolog.Solve(goal));
    for (const Solution& solution : solutions) {
      std::vector<std::pair<std::string, std::string>> places;
      for (const Binding& binding : solution)
        places.emplace_back(absl::StrCat("$", places.size()), InWords(binding.value));
      absl::StrAppend(&words, absl::StrReplaceAll(line, places), "\n");
    }
  }
  return words;
}

absl::StatusOr<cv::Mat> DrawExplanation(Prolog& prolog, const io::Image& image, const View& view,
                                        int max_side_px) {
  ASSIGN_OR_RETURN(const cv::Mat pixels, image.Pixels());
  Canvas canvas(pixels, view, max_side_px);
  RETURN_IF_ERROR(DrawPatches(prolog, canvas));
  canvas.Line({view.axis_x(), view.window().y}, {view.axis_x(), view.window().br().y}, 0xFFFFFF, 1);
  RETURN_IF_ERROR(DrawObjects(prolog, canvas));
  return canvas.image();
}

}  // namespace symbench::human_studies::semantic
