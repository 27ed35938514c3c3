// symbench generate

#include <algorithm>
#include <cstdint>
#include <iostream>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "cli/command.h"
#include "core/settings.h"
#include "core/status_macros.h"
#include "datasets/folder_writer.h"
#include "generators/clutter/dataset.h"
#include "generators/clutter/scene_file.h"
#include "generators/digits/dataset.h"
#include "generators/mirrored_scenes.h"
#include "generators/ornaments/dataset.h"

namespace symbench::cli {
namespace {

// From the flags that every generator takes.
struct Order {
  std::string out{};
  int count = 100;
  uint64_t seed = 1;
};

// Writes the scenes, and gives their number.
using Generate = std::function<absl::StatusOr<int>(const Order&, const Shared&)>;

absl::StatusOr<int> Write(const absl::StatusOr<datasets::DatasetPtr>& dataset, const Order& order,
                          const Shared& shared, const std::filesystem::path& input = {}) {
  RETURN_IF_ERROR(dataset.status());
  RETURN_IF_ERROR(datasets::WriteOwnFolder(**dataset, {order.out, shared.work.jobs, {input}}));
  return order.count;
}

struct ClutterFlags {
  generators::ClutterOptions options{};
  std::vector<double> size_px = {options.min_size_px, options.max_size_px};
  bool keep_overlap = false;
  std::optional<int> resolution_px{};
  std::string from{};
};

absl::StatusOr<int> GenerateClutter(ClutterFlags flags, const Order& order, const Shared& shared) {
  flags.options.min_size_px = flags.size_px.front();
  flags.options.max_size_px = flags.size_px.back();
  if (flags.keep_overlap) flags.options.overlap = generators::Overlap::kKeep;
  if (flags.resolution_px)
    RETURN_IF_ERROR(
        CheckRange("resolution", *flags.resolution_px, 16, generators::kMaxClutterSidePx));
  ASSIGN_OR_RETURN(std::vector<generators::ClutterScene> scenes,
                   flags.from.empty()
                       ? generators::MakeClutterScenes(flags.options, order.seed, order.count)
                       : generators::ReadClutterScenes(flags.from));
  if (flags.resolution_px) {
    for (generators::ClutterScene& scene : scenes)
      scene = generators::Resized(std::move(scene), *flags.resolution_px);
  }
  RETURN_IF_ERROR(
      generators::WriteClutterFolder(scenes, {order.out, shared.work.jobs, {flags.from}}));
  return scenes.size();
}

Generate DeclareClutter(CLI::App& command) {
  auto flags = std::make_shared<ClutterFlags>();
  generators::ClutterOptions& options = flags->options;
  command.add_option("--pattern", options.pattern, "Levels joined by /, such as rotation5/frieze4");
  command.add_option("--clutter", options.clutter, "Primitives placed at random");
  command.add_option("--size", flags->size_px, "The pattern's diameter in pixels, or LEAST,MOST")
      ->expected(1, 2)
      ->delimiter(',');
  command.add_option("--tilt", options.tilt_deg, "The pattern's tilt in degrees");
  command.add_option("--displacement", options.displacement,
                     "The jitter of its primitives, in diameters");
  command.add_option("--occlusion", options.occlusion,
                     "The share of its primitives that are hidden");
  command.add_flag("--keep-overlap", flags->keep_overlap,
                   "Keep the clutter that falls on the pattern");
  command.add_option("--side", options.side_px, "The frame's side in pixels");
  const std::vector<CLI::Option*> of_new_scenes = command.get_options([](CLI::Option* option) {
    return option->get_name() != "--out" && option->get_name() != "--help";
  });
  command.add_option("--resolution", flags->resolution_px,
                     "Enlarge or reduce the scenes to this side");
  CLI::Option* const from =
      command.add_option("--from", flags->from, "Render the scenes in a scenes.binpb");
  for (CLI::Option* option : of_new_scenes) from->excludes(option);
  return [flags](const Order& order, const Shared& shared) {
    return GenerateClutter(*flags, order, shared);
  };
}

struct DigitFlags {
  int side_px = 224;
  std::vector<int> weights{generators::kTable1Weights.begin(), generators::kTable1Weights.end()};
  std::string textures{};
  bool drawn = false;
};

absl::StatusOr<int> GenerateDigits(const DigitFlags& flags, const Order& order,
                                   const Shared& shared) {
  ASSIGN_OR_RETURN(generators::DigitOptions options,
                   generators::DigitOptionsFrom(flags.drawn ? "" : shared.data_folder));
  if (!flags.textures.empty()) {
    ASSIGN_OR_RETURN(options.textures, generators::ReadTextures(flags.textures));
  }
  options.side_px = flags.side_px;
  std::ranges::copy(flags.weights, options.weights.begin());
  RETURN_IF_ERROR(generators::WriteDigitFolder(options, order.seed, order.count,
                                               {order.out, shared.work.jobs, {flags.textures}}));
  std::cout << (options.glyphs == generators::DrawnGlyphs() ? "Drawn strokes" : "MNIST's digits")
            << " on " << (options.textures ? "textures" : "marbling") << "\n";
  return order.count;
}

Generate DeclareDigits(CLI::App& command) {
  auto flags = std::make_shared<DigitFlags>();
  command.add_option("--side", flags->side_px, "The image's side in pixels");
  command
      .add_option("--weights", flags->weights,
                  absl::StrCat("Of ", absl::StrJoin(generators::kElementNames, ", ")))
      ->expected(generators::kElementTypes - 1, generators::kElementTypes)
      ->delimiter(',');
  command.add_option("--textures", flags->textures,
                     "A folder of backgrounds, in place of the data folder's textures/");
  command.add_flag("--drawn", flags->drawn, "Use nothing from the data folder");
  return [flags](const Order& order, const Shared& shared) {
    return GenerateDigits(*flags, order, shared);
  };
}

Generate DeclareMirrored(CLI::App& command) {
  auto options = std::make_shared<generators::MirroredSceneOptions>();
  command.add_option("--width", options->size.width, "In pixels");
  command.add_option("--height", options->size.height, "In pixels");
  command.add_option("--objects", options->max_objects, "The maximum number of objects in a scene");
  command.add_option("--clutter", options->clutter_shapes, "Shapes placed at random");
  command.add_option("--noise", options->noise_levels, "Its deviation in grey levels");
  command.add_option_function<double>(
      "--angle", [options](double degrees) { options->axis_angle_rad = Radians(degrees); },
      "Of every axis, in degrees clockwise from horizontal; any if not given");
  return [options](const Order& order, const Shared& shared) {
    options->seed = order.seed;
    return Write(generators::MirroredScenes(*options, order.count), order, shared);
  };
}

Generate DeclareOrnaments(CLI::App& command) {
  auto options = std::make_shared<generators::OrnamentSetOptions>();
  command.add_option("--photos", options->photos,
                     "A folder to cut the ornaments from; they are painted if not given");
  auto kinds = std::make_shared<std::vector<std::string>>(generators::kOrnamentKindNames.begin(),
                                                          generators::kOrnamentKindNames.end());
  command.add_option("--kinds", *kinds, "Taken in turn")
      ->delimiter(',')
      ->check(CLI::IsMember(*kinds));
  return [options, kinds](const Order& order, const Shared& shared) {
    options->seed = order.seed;
    options->kinds.clear();
    for (const std::string& kind : *kinds) {
      const auto index = std::ranges::find(generators::kOrnamentKindNames, kind) -
                         generators::kOrnamentKindNames.begin();
      options->kinds.push_back(static_cast<generators::OrnamentKind>(index));
    }
    return Write(generators::OrnamentScenes(*options, order.count), order, shared, options->photos);
  };
}

struct Generator {
  const char* name;
  const char* summary;
  Generate (*declare)(CLI::App&);
};

constexpr Generator kGenerators[] = {
    {"clutter", "A symmetric pattern of spots among clutter (Michaelsen 2019)", DeclareClutter},
    {"digits", "Mirrored digits and decoys (PIX2PER's pretraining images)", DeclareDigits},
    {"mirrored", "Mirror-symmetric objects among shapes", DeclareMirrored},
    {"ornaments", "Rosettes, friezes and wallpapers, with axes and centres", DeclareOrnaments},
};

}  // namespace

Action DeclareGenerate(CLI::App& command) {
  auto order = std::make_shared<Order>();
  std::map<const CLI::App*, Generate> generators;
  command.require_subcommand(0, 1);
  for (const Generator& generator : kGenerators) {
    CLI::App& parser = *command.add_subcommand(generator.name, generator.summary)->fallthrough();
    parser.option_defaults()->always_capture_default();
    parser.add_option("--out", order->out, "The data set folder to write")->required();
    parser.add_option("--count", order->count, "The number of scenes");
    parser.add_option("--seed", order->seed, "One seed always gives the same scenes");
    generators[&parser] = generator.declare(parser);
  }
  return [&command, order, generators](const Shared& shared) -> absl::Status {
    if (command.get_subcommands().empty()) {
      const auto name = [](std::string* text, const Generator& item) { *text += item.name; };
      return absl::InvalidArgumentError("generate needs one of " +
                                        absl::StrJoin(kGenerators, ", ", name));
    }
    ASSIGN_OR_RETURN(const int count, generators.at(command.get_subcommands()[0])(*order, shared));
    std::cout << "Wrote " << count << " scenes to " << order->out << "\n";
    return absl::OkStatus();
  };
}

}  // namespace symbench::cli
