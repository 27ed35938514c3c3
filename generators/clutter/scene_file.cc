#include "generators/clutter/scene_file.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "core/primitive.h"
#include "core/settings.h"
#include "core/status_macros.h"
#include "generators/clutter/scene.pb.h"
#include "platform/file.h"

namespace symbench::generators {
namespace {

constexpr int kFormatVersion = 1;

void Store(const Term& term, pb::ClutterScene::Term& stored) {
  stored.set_arrangement(static_cast<pb::ClutterScene::Term::Arrangement>(term.arrangement));
  stored.set_x(term.position.x);
  stored.set_y(term.position.y);
  stored.set_scale_px(term.scale_px);
  stored.set_orientation_rad(term.orientation_rad);
  stored.set_rows(term.rows);
  for (const Term& part : term.parts) Store(part, *stored.add_parts());
  if (term.primitive >= 0) stored.set_primitive(term.primitive);
}

Term Restore(const pb::ClutterScene::Term& stored) {
  Term term{.arrangement = static_cast<Arrangement>(stored.arrangement()),
            .position = {stored.x(), stored.y()},
            .scale_px = stored.scale_px(),
            .orientation_rad = stored.orientation_rad(),
            .rows = stored.rows(),
            .primitive = stored.has_primitive() ? stored.primitive() : -1};
  for (const auto& part : stored.parts()) term.parts.push_back(Restore(part));
  return term;
}

void Store(const ClutterScene& scene, pb::ClutterScene& stored) {
  stored.set_side_px(scene.truth.size.width);
  for (const Primitive& primitive : scene.primitives) {
    pb::ClutterScene::Primitive& item = *stored.add_primitives();
    item.set_x(primitive.position.x);
    item.set_y(primitive.position.y);
    item.set_scale_px(primitive.scale_px);
    item.set_orientation_rad(primitive.orientation_rad);
    item.set_assessment(primitive.assessment);
  }
  Store(scene.foreground, *stored.mutable_foreground());
  stored.set_size_px(2 * scene.truth.centres[0].radius_px);
  for (const TrueAxis& axis : scene.truth.axes) {
    pb::ClutterScene::Axis& item = *stored.add_axes();
    item.set_x1(axis.segment.a.x);
    item.set_y1(axis.segment.a.y);
    item.set_x2(axis.segment.b.x);
    item.set_y2(axis.segment.b.y);
  }
  stored.set_hidden_clutter(scene.hidden_clutter);
}

absl::StatusOr<ClutterScene> Restore(const pb::ClutterScene& stored) {
  RETURN_IF_ERROR(CheckRange("side", stored.side_px(), 1, kMaxClutterSidePx));
  ClutterScene scene{.foreground = Restore(stored.foreground()),
                     .truth = {.size = {stored.side_px(), stored.side_px()}},
                     .hidden_clutter = stored.hidden_clutter()};
  for (const auto& item : stored.primitives()) {
    scene.primitives.push_back(
        {{item.x(), item.y()}, item.scale_px(), item.orientation_rad(), item.assessment()});
  }
  RETURN_IF_ERROR(CheckPrimitives(scene.primitives));
  for (const auto& item : stored.axes()) {
    scene.truth.axes.push_back({{{item.x1(), item.y1()}, {item.x2(), item.y2()}}});
  }
  scene.truth.centres = {{scene.foreground.position, stored.size_px() / 2, stored.axes_size()}};
  return scene;
}

}  // namespace

std::string SerialiseClutterScenes(std::span<const ClutterScene> scenes) {
  pb::ClutterScenes stored;
  for (const ClutterScene& scene : scenes) Store(scene, *stored.add_scenes());
  stored.set_format_version(kFormatVersion);
  return stored.SerializeAsString();
}

absl::StatusOr<std::vector<ClutterScene>> ReadClutterScenes(const std::filesystem::path& path) {
  ASSIGN_OR_RETURN(const std::string bytes, platform::ReadFile(path));
  pb::ClutterScenes stored;
  if (!stored.ParseFromString(bytes) || stored.format_version() != kFormatVersion) {
    return absl::InvalidArgumentError(absl::StrCat(
        path.string(), ": cut off, or not a file of clutter scenes in format ", kFormatVersion));
  }
  std::vector<ClutterScene> scenes;
  for (const pb::ClutterScene& item : stored.scenes()) {
    absl::StatusOr<ClutterScene> scene = Restore(item);
    if (!scene.ok()) {
      return absl::InvalidArgumentError(
          absl::StrCat(path.string(), ": scene ", scenes.size(), ": ", scene.status().message()));
    }
    scenes.push_back(*std::move(scene));
  }
  return scenes;
}

}  // namespace symbench::generators
