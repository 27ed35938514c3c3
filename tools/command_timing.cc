#include "tools/command_timing.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <set>
#include <string>
#include <vector>

#include "absl/log/absl_check.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "detectors/registry.h"
#include "generators/mirrored_scenes.h"
#include "io/csv.h"
#include "io/geometry_columns.h"
#include "opencv2/imgproc.hpp"
#include "platform/file.h"
#include "platform/process.h"

namespace symbench::tools {
namespace {

namespace fs = std::filesystem;

struct ImageSize {
  const char* name;
  cv::Size size;
};

const std::vector<ImageSize>& Sizes() {
  static const auto& sizes = *new std::vector<ImageSize>{
      {"64x48", {64, 48}}, {"512x384", {512, 384}}, {"6000x4000", {6000, 4000}}};
  return sizes;
}

// A data set of one scene, as a camera would save it.
void WriteOneImage(const ImageSize& one) {
  const datasets::Sample scene = generators::MakeMirroredScene({.size = {512, 384}}, 0);
  cv::Mat image;
  cv::resize(*scene.image.Pixels(), image, one.size, 0, 0, cv::INTER_AREA);
  const auto moved = [&](Point point) { return Rescale(point, scene.truth.size, one.size); };
  const auto [a, b] = scene.truth.axes[0].segment;
  ABSL_CHECK_OK(io::WriteImage(fs::path(one.name) / "images/a.jpg", image));
  ABSL_CHECK_OK(platform::WriteFile(
      fs::path(one.name) / "axes.csv",
      "image,x1,y1,x2,y2\n" + io::CsvLine({"a", io::SegmentCells({moved(a), moved(b)})})));
}

// In a child, since a process starts with its parent's peak of memory.
void WriteImages() {
  if (fork() == 0) {
    for (const ImageSize& size : Sizes()) WriteOneImage(size);
    _exit(0);
  }
  wait(nullptr);
}

struct Cost {
  double seconds = 0;
  double megabytes = 0;
  bool ok = false;

  std::string Cell() const {
    return ok ? absl::StrFormat(" %.2f s, %.0f MB |", seconds, megabytes) : " failed |";
  }
};

// SET in the arguments stands for `set`.
Cost Measure(const std::string& arguments, const std::string& set) {
  const std::string command =
      absl::StrCat("exec ./symbench --jobs 1 --no-cache ",
                   absl::StrReplaceAll(arguments, {{"SET", set}}), " >/dev/null");
  rusage usage{};
  const absl::StatusOr<int> status = platform::RunProcess({"sh", "-c", command}, &usage);
  const auto seconds = [](timeval time) { return time.tv_sec + 1e-6 * time.tv_usec; };
  return {seconds(usage.ru_utime) + seconds(usage.ru_stime), usage.ru_maxrss / 1024.0,
          status.value_or(1) == 0};
}

void Head(const std::vector<std::string>& columns) {
  std::cout << "\n|";
  for (const std::string& column : columns) std::cout << " " << column << " |";
  std::cout << "\n|";
  for (size_t i = 0; i < columns.size(); ++i) std::cout << "---|";
  std::cout << "\n";
}

// What a row is called, and the arguments that it runs. Later rows may read what earlier ones
// wrote.
using Rows = std::vector<std::pair<std::string, std::string>>;

void BySize(const std::string& heading, const Rows& rows) {
  Head({heading, Sizes()[0].name, Sizes()[1].name, Sizes()[2].name});
  for (const auto& [label, arguments] : rows) {
    std::cout << "| " << label << " |";
    for (const ImageSize& size : Sizes()) std::cout << Measure(arguments, size.name).Cell();
    std::cout << '\n' << std::flush;
  }
}

void ByCount(const Rows& rows) {
  Head({"Command", "10 images", "400", "4,000", "Time, 4,000 over 400", "Memory"});
  for (const auto& [label, arguments] : rows) {
    const Cost few = Measure(arguments, "10");
    const Cost some = Measure(arguments, "400");
    const Cost many = Measure(arguments, "4000");
    std::cout << "| " << label << " |" << few.Cell() << some.Cell() << many.Cell()
              << absl::StrFormat(" %.1f | %.2f |\n", many.seconds / some.seconds,
                                 many.megabytes / some.megabytes)
              << std::flush;
  }
}

Rows Detectors(const std::set<std::string>& words) {
  const bool all = std::ranges::none_of(
      words, [](const std::string& word) { return detectors::FindDetector(word).ok(); });
  Rows rows;
  for (const DetectorEntry& entry : detectors::AllDetectors()) {
    const std::string& name = entry.info.name;
    if (all || words.contains(name)) {
      rows.emplace_back("`" + name + "`", absl::StrCat("detect SET/images --no-overlays --out SET/",
                                                       name, " --detector ", name));
    }
  }
  return rows;
}

// With a detector that costs nothing, so that the command's own work shows.
Rows OnDataSets() {
  return {{"`detect`", "detect SET/images --detector centre_line --out SET/found"},
          {"`score`", "score --dataset SET --predictions SET/found"},
          {"`compare`", "compare --dataset SET SET/found --baselines blind --out SET/compared"},
          {"`report`", "report SET/compared"},
          {"`report` of two", "report SET/compared SET/compared"},
          {"`check`", "check centre_line --dataset SET"}};
}

void Commands() {
  Rows rows = OnDataSets();
  rows.emplace_back("`derive`", "derive SET/images/a.jpg --out SET/derived");
  BySize("Command", rows);
  Head({"Command", "Cost"});
  for (const std::string arguments : {"--help", "list"}) {
    std::cout << "| `" << arguments << "` |" << Measure(arguments, "").Cell() << "\n";
  }
}

void Scaling(const Rows& detectors) {
  Rows rows = {{"`generate`", "generate mirrored --count SET --out SET"}};
  for (const Rows& more : {OnDataSets(), detectors})
    rows.insert(rows.end(), more.begin(), more.end());
  ByCount(rows);
}

}  // namespace

void TimeCommands(const std::set<std::string>& words) {
  const fs::path folder = platform::TemporaryBeside(fs::temp_directory_path() / "");
  fs::create_directory(folder);
  fs::copy("cli/symbench", folder / "symbench");
  fs::current_path(folder);
  WriteImages();
  if (words.contains("detectors")) BySize("Detector", Detectors(words));
  if (words.contains("commands")) Commands();
  if (words.contains("scaling")) Scaling(Detectors(words));
  fs::remove_all(folder);
}

}  // namespace symbench::tools
