// symbench derive

#include <iostream>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "cli/command.h"
#include "core/names.h"
#include "core/status_macros.h"
#include "detectors/gestalt/derivation.h"
#include "detectors/gestalt/gestalt.h"
#include "detectors/gestalt/readout.h"
#include "generators/clutter/primitive_table.h"
#include "io/image.h"
#include "platform/file.h"
#include "platform/output_folder.h"

namespace symbench::cli {
namespace {

struct DeriveFlags {
  std::filesystem::path input{};
  std::string image{};
  std::filesystem::path out{};
  int max_results = 5;
  std::map<std::string, std::string> settings{};
};

struct Scene {
  std::vector<Primitive> primitives{};
  cv::Size frame{};  // Empty for a table.
};

absl::StatusOr<Scene> FromTable(const DeriveFlags& flags) {
  ASSIGN_OR_RETURN(const auto by_image, generators::ReadPrimitiveTable(flags.input));
  if (flags.image.empty() && by_image.size() <= 1)
    return by_image.empty() ? Scene{} : Scene{by_image.begin()->second};
  if (by_image.contains(flags.image)) return Scene{by_image.at(flags.image)};
  std::vector<std::string> names;
  names.reserve(by_image.size());
  for (const auto& [name, primitives] : by_image) names.push_back(name);
  if (!flags.image.empty()) return UnknownName("image", flags.image, names);
  return absl::InvalidArgumentError(absl::StrCat(
      flags.input.string(), " has several images; give --image one of ", ListNames(names)));
}

absl::StatusOr<Scene> FromImage(const std::filesystem::path& path,
                                detectors::gestalt::PrimitiveSource source) {
  ASSIGN_OR_RETURN(const io::Image image, io::Image::Read(path));
  ASSIGN_OR_RETURN(const cv::Mat pixels, image.Pixels());
  return Scene{detectors::gestalt::ExtractPrimitives(pixels, source), image.size()};
}

// They are PNG files that are numbered from 1.
std::vector<std::filesystem::path> RecogniseDerivations(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> names;
  while (true) {
    std::string name = absl::StrCat("derivation_", names.size() + 1, ".png");
    if (platform::FileStart(folder / name, 4) != "\x89PNG") return names;
    names.emplace_back(std::move(name));
  }
}

absl::Status Derive(const DeriveFlags& flags) {
  ASSIGN_OR_RETURN(const detectors::gestalt::GestaltOptions options,
                   detectors::gestalt::ParseGestaltSettings(flags.settings));
  ASSIGN_OR_RETURN(const Scene scene, platform::Extension(flags.input) == ".csv"
                                          ? FromTable(flags)
                                          : FromImage(flags.input, options.source));
  ASSIGN_OR_RETURN(const detectors::gestalt::Levels levels,
                   detectors::gestalt::Search(scene.primitives, options.search));
  for (const detectors::gestalt::Level& level : levels)
    std::cout << detectors::gestalt::NameOf(level.operation) << "s: " << level.nodes.size() << "\n";
  platform::Files drawings;
  int rank = 0;
  for (const int result : detectors::gestalt::DistinctResults(levels.back(), flags.max_results)) {
    std::cout << "\nResult " << ++rank << "\n"
              << detectors::gestalt::DescribeDerivation(levels, result);
    if (flags.out.empty()) continue;
    drawings[absl::StrCat("derivation_", rank, ".png")] =
        io::EncodeImage(detectors::gestalt::DrawDerivation(levels, result, scene.frame), ".png");
  }
  if (drawings.empty()) return absl::OkStatus();
  return platform::OutputFolder(flags.out, {"derivation", RecogniseDerivations}, {flags.input})
      .Write(drawings);
}

}  // namespace

Action DeclareDerive(CLI::App& command) {
  auto flags = std::make_shared<DeriveFlags>();
  command.add_option("input", flags->input, "An image, or a .csv table of primitives")->required();
  command.add_option("--image", flags->image, "Which image of the table, if it has several");
  command.add_option("--out", flags->out, "A folder for an image of each derivation");
  command
      .add_option("--max-results", flags->max_results, "The maximum number of results to derive")
      ->check(CLI::Range(1, 100))
      ->capture_default_str();
  for (const auto& [name, help] :
       {std::pair<std::string, std::string>("pipeline",
                                            "flat, deep, or operations separated by commas"),
        {"thresholds", "One for each operation, in place of keeping the N best"},
        {"neighbours", "The partners tried for each Gestalt"},
        {"primitives", "Of an image: spots or regions; chosen by its content if not given"}}) {
    command.add_option_function<std::string>(
        "--" + name, [flags, name](const std::string& value) { flags->settings[name] = value; },
        help);
  }
  return [flags](const Shared&) { return Derive(*flags); };
}

}  // namespace symbench::cli
