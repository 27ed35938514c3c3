#include "generators/digits/scene.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <optional>

#include "absl/strings/str_cat.h"
#include "core/settings.h"
#include "core/status_macros.h"
#include "generators/digits/warp.h"
#include "opencv2/core.hpp"

namespace symbench::generators {
namespace {

constexpr int kPlacesTried = 50;
constexpr int kFailuresThatEndAScene = 5;

ElementType DrawType(const std::array<int, kElementTypes>& weights, Random& random) {
  int ticket = random.Integer(0, std::reduce(weights.begin(), weights.end()) - 1);
  int type = 0;
  while ((ticket -= weights[type]) >= 0) ++type;
  return static_cast<ElementType>(type);
}

// The pixels that the non-black ones of `pixels` can reach through a bilinear warp.
cv::Rect Reach(const cv::Mat3b& pixels, const cv::Matx22d& warp) {
  Point low(HUGE_VAL, HUGE_VAL);
  Point high = -low;
  for (int y = 0; y < pixels.rows; ++y) {
    const auto black = [&](int x) { return pixels(y, x) == cv::Vec3b(); };
    int left = 0;
    int right = pixels.cols - 1;
    while (left <= right && black(left)) ++left;
    if (left > right) continue;
    while (black(right)) --right;
    for (const int x : {left, right}) {
      const Point end = warp * Point(x, y);
      low = {std::min(low.x, end.x), std::min(low.y, end.y)};
      high = {std::max(high.x, end.x), std::max(high.y, end.y)};
    }
  }
  const double blur = std::abs(warp(0, 0)) + std::abs(warp(0, 1));
  return {cv::Point(cvCeil(low.x - blur), cvCeil(low.y - blur)),
          cv::Point(cvCeil(high.x + blur), cvCeil(high.y + blur))};
}

std::optional<cv::Rect> FindPlace(cv::Size size, const DigitScene& scene, Random& random) {
  const cv::Size slack = scene.truth.size - size;
  if (slack.width < 0 || slack.height < 0) return std::nullopt;
  for (int attempt = 0; attempt < kPlacesTried; ++attempt) {
    const cv::Rect box({random.Integer(0, slack.width), random.Integer(0, slack.height)}, size);
    const auto overlaps = [&](const PlacedElement& other) { return !(box & other.box).empty(); };
    if (std::ranges::none_of(scene.elements, overlaps)) return box;
  }
  return std::nullopt;
}

void AddLabels(const Element& element, const cv::Matx33d& placing, double zoom, Truth& truth) {
  for (const Segment& axis : element.axes) {
    const Segment placed = {Project(placing, axis.a), Project(placing, axis.b)};
    if (const auto inside = Clip(placed, Frame(truth.size))) truth.axes.push_back({*inside});
  }
  for (const Centre& centre : element.centres) {
    truth.centres.push_back(
        {Project(placing, centre.position), centre.radius_px * zoom, centre.order});
  }
}

// Rotates and resizes the element, and adds it to the scene if it finds a free place. Its size is
// known before it is warped, so an element that finds none costs little.
bool PlaceElement(const Element& element, DigitScene& scene, Random& random) {
  const double zoom = random.Integer(80, 299) / 100.0;
  const Point rotation = zoom * Direction(Radians(random.Integer(0, 359)));
  const cv::Rect reach = Reach(element.pixels, {rotation.x, -rotation.y, rotation.y, rotation.x});
  const std::optional<cv::Rect> box = FindPlace(reach.size(), scene, random);
  if (!box) return false;

  const cv::Matx33d warp(rotation.x, -rotation.y, -reach.x, rotation.y, rotation.x, -reach.y, 0, 0,
                         1);
  AddWarped(element.pixels, warp, scene.pixels(*box));
  const cv::Matx33d placing = Translation(box->tl()) * warp;
  AddLabels(element, placing, zoom, scene.truth);
  scene.elements.push_back({element.type, *box, placing * element.skew});
  return true;
}

DigitScene ScatterElements(const DigitOptions& options, Random& random) {
  const cv::Size size(options.side_px, options.side_px);
  DigitScene scene{.pixels = cv::Mat3b::zeros(size), .truth = {.size = size}};
  for (int failures = 0; failures < kFailuresThatEndAScene;) {
    const ElementType type = DrawType(options.weights, random);
    ++scene.drawn[static_cast<int>(type)];
    const Element element = MakeElement(type, *options.glyphs, options.max_shift_px, random);
    failures = PlaceElement(element, scene, random) ? 0 : failures + 1;
  }
  return scene;
}

}  // namespace

absl::Status Validate(const DigitOptions& options) {
  RETURN_IF_ERROR(CheckRange("side", options.side_px, 96, 1024));
  RETURN_IF_ERROR(CheckRange("max-shift", options.max_shift_px, 0, kGlyphSidePx));
  int symmetric = 0;
  for (int type = 0; type < kElementTypes; ++type) {
    const std::string_view name = kElementNames[type];
    RETURN_IF_ERROR(
        CheckRange(absl::StrCat("the weight of ", name), options.weights[type], 0, 100));
    if (!name.ends_with("decoy")) symmetric += options.weights[type];
  }
  if (symmetric == 0) {
    return absl::InvalidArgumentError("weights: some type other than the decoys needs a weight");
  }
  return absl::OkStatus();
}

DigitScene MakeDigitScene(const DigitOptions& options, uint64_t seed, uint64_t index) {
  Random random(seed, "digit scene", index);
  DigitScene scene;
  std::array<int, kElementTypes> drawn{};
  while (scene.truth.axes.empty() && scene.truth.centres.empty()) {
    scene = ScatterElements(options, random);
    std::ranges::transform(drawn, scene.drawn, drawn.begin(), std::plus());
  }
  scene.drawn = drawn;

  scene.pixels += options.textures ? TextureBackground(*options.textures, options.side_px, random)
                                   : MarbledBackground(options.side_px, random);
  if (random.Chance(0.5)) cv::bitwise_not(scene.pixels, scene.pixels);
  return scene;
}

}  // namespace symbench::generators
