#include "generators/clutter/scene.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "absl/strings/str_format.h"
#include "core/primitive.h"
#include "core/settings.h"
#include "core/status_macros.h"

namespace symbench::generators {
namespace {

// A pinhole's view of a plane that is rotated about a line through the origin.
struct Tilt {
  Point hinge{};
  double angle_rad = 0;
  double focal_length_px = 1;

  Point operator()(Point point) const {
    const Point across(-hinge.y, hinge.x);
    const double v = point.dot(across);
    return (point.dot(hinge) * hinge + v * std::cos(angle_rad) * across) * focal_length_px /
           (focal_length_px + v * std::sin(angle_rad));
  }
};

// Position follows the centre; scale and orientation follow the two tips.
void ProjectPrimitive(const Tilt& tilt, Term& term) {
  const Point tip = Direction(term.orientation_rad) * term.scale_px / 2;
  const Point span = tilt(term.position + tip) - tilt(term.position - tip);
  term.position = tilt(term.position);
  term.scale_px = cv::norm(span);
  term.orientation_rad = std::atan2(span.y, span.x);
}

// A pattern keeps its own size away from the border. One too large for that just stays inside.
Point RandomCentre(const Term& term, double size_px, int side_px, Random& random) {
  double margin = std::min(size_px, side_px / 4.0);
  for (const Term* leaf : Leaves(term)) {
    margin = std::max(margin, cv::norm(leaf->position) + leaf->scale_px / 2);
  }
  margin = std::min(margin, (side_px - 1) / 2.0);
  return {random.Uniform(margin, side_px - 1 - margin),
          random.Uniform(margin, side_px - 1 - margin)};
}

// Sets the scene's foreground and truth, and returns the scale of its primitives before tilting.
double PlacePattern(const Pattern& pattern, const ClutterOptions& options, Random random,
                    ClutterScene& scene) {
  const double size = random.Uniform(options.min_size_px, options.max_size_px);
  const double rotation = random.Uniform(0, 2 * kPi);
  const Tilt tilt{Direction(random.Uniform(0, 2 * kPi)), Radians(options.tilt_deg),
                  1.0 * options.side_px};
  const Term vertical = LayOut(pattern, random);
  const double zoom = size / vertical.scale_px;
  Term term = Moved(vertical, zoom, rotation, {});
  ForEachTerm(term, [&](Term& part) { ProjectPrimitive(tilt, part); });
  const Point centre = RandomCentre(term, size, options.side_px, random);
  scene.foreground = Moved(std::move(term), 1, 0, centre);

  scene.truth.size = {options.side_px, options.side_px};
  for (const double direction : MirrorDirections(vertical)) {
    const Point tip = Direction(direction + rotation) * size / 2;
    const Segment axis{centre + tilt(-tip), centre + tilt(tip)};
    scene.truth.axes.push_back({Clip(axis, Frame(scene.truth.size)).value_or(axis)});
  }
  scene.truth.centres = {{centre, size / 2, static_cast<int>(scene.truth.axes.size())}};
  return zoom;
}

// Displaces the pattern's primitives, and adds those that the occluding edge leaves in view.
void AddForeground(const ClutterOptions& options, double scale_px, Random random,
                   ClutterScene& scene) {
  std::vector<Term*> leaves = Leaves(scene.foreground);
  for (Term* leaf : leaves) {
    leaf->position += Point{random.Normal(), random.Normal()} * options.displacement * scale_px;
  }
  const Point edge = Direction(random.Uniform(0, 2 * kPi));
  std::ranges::stable_sort(leaves, {}, [&](const Term* leaf) { return leaf->position.dot(edge); });
  leaves.resize(leaves.size() - std::lround(options.occlusion * leaves.size()));
  for (Term* leaf : leaves) {
    leaf->primitive = scene.primitives.size();
    const double orientation =
        leaf->orientation_rad - kPi * std::floor(leaf->orientation_rad / kPi);
    scene.primitives.push_back({leaf->position, leaf->scale_px, orientation});
  }
}

void AddClutter(const ClutterOptions& options, double scale_px, Random random,
                ClutterScene& scene) {
  const Centre& centre = scene.truth.centres[0];
  const int far = options.side_px - 1;
  for (int i = 0; i < options.clutter; ++i) {
    const Primitive item{{random.Uniform(0, far), random.Uniform(0, far)},
                         scale_px * std::exp(random.Normal(0, 0.2)),
                         random.Uniform(0, kPi),
                         random.Uniform(options.min_clutter_assessment, 1)};
    if (options.overlap == Overlap::kRemove &&
        cv::norm(item.position - centre.position) < centre.radius_px) {
      ++scene.hidden_clutter;
    } else {
      scene.primitives.push_back(item);
    }
  }
}

// Otherwise a search that breaks ties by order would favour the pattern.
void ShufflePrimitives(Random random, ClutterScene& scene) {
  std::vector<int> places(scene.primitives.size());
  std::iota(places.begin(), places.end(), 0);
  random.Shuffle(places);
  const std::vector<Primitive> ordered = scene.primitives;
  for (size_t i = 0; i < places.size(); ++i) scene.primitives[places[i]] = ordered[i];
  for (Term* leaf : Leaves(scene.foreground)) {
    if (leaf->primitive >= 0) leaf->primitive = places[leaf->primitive];
  }
}

}  // namespace

absl::Status Validate(const ClutterOptions& options) {
  RETURN_IF_ERROR(CheckRange("side", options.side_px, 32, kMaxClutterSidePx));
  RETURN_IF_ERROR(ParsePattern(options.pattern).status());
  if (options.max_size_px > options.side_px) {
    return absl::InvalidArgumentError(
        absl::StrFormat("size is %.10g: the pattern is larger than the frame, whose side is %d",
                        options.max_size_px, options.side_px));
  }
  RETURN_IF_ERROR(CheckRange("size", options.max_size_px, 4, options.side_px));
  RETURN_IF_ERROR(CheckRange("the minimum size", options.min_size_px, 4, options.max_size_px));
  RETURN_IF_ERROR(CheckRange("clutter", options.clutter, 0, kMaxClutter));
  RETURN_IF_ERROR(CheckRange("tilt", options.tilt_deg, 0, 80));
  RETURN_IF_ERROR(CheckRange("displacement", options.displacement, 0, 2));
  RETURN_IF_ERROR(CheckRange("min_clutter_assessment", options.min_clutter_assessment, 0, 1));
  return CheckRange("occlusion", options.occlusion, 0, 1);
}

absl::StatusOr<ClutterScene> MakeClutterScene(const ClutterOptions& options, uint64_t seed,
                                              uint64_t index) {
  RETURN_IF_ERROR(Validate(options));
  ASSIGN_OR_RETURN(const Pattern pattern, ParsePattern(options.pattern));
  ClutterScene scene;
  const double scale_px = PlacePattern(pattern, options, Random(seed, "pattern", index), scene);
  AddForeground(options, scale_px, Random(seed, "foreground", index), scene);
  AddClutter(options, scale_px, Random(seed, "clutter", index), scene);
  ShufflePrimitives(Random(seed, "order", index), scene);
  return scene;
}

ClutterScene Resized(ClutterScene scene, int side_px) {
  const cv::Size from = std::exchange(scene.truth.size, {side_px, side_px});
  const double zoom = static_cast<double>(side_px) / from.width;
  const auto resize = [&](Point& position, double& length_px) {
    position = Rescale(position, from, scene.truth.size);
    length_px *= zoom;
  };
  scene.primitives = Rescaled(std::move(scene.primitives), from, scene.truth.size);
  ForEachTerm(scene.foreground, [&](Term& term) { resize(term.position, term.scale_px); });
  for (Centre& centre : scene.truth.centres) resize(centre.position, centre.radius_px);
  for (TrueAxis& axis : scene.truth.axes) {
    for (Point* end : {&axis.segment.a, &axis.segment.b})
      *end = Rescale(*end, from, scene.truth.size);
  }
  return scene;
}

}  // namespace symbench::generators
