
#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/ponse/experiments.h"
#include "benchmark/ponse/paper.h"
#include "core/status_macros.h"
#include "datasets/image_files.h"
#include "detectors/loy/loy.h"
#include "detectors/recursive_wavelet/recursive_wavelet.h"
#include "detectors/recursive_wavelet/stages.h"
#include "generators/ornaments/dataset.h"
#include "runner/predict.h"
#include "runner/result_builders.h"

namespace symbench::benchmark {
namespace {

using detectors::recursive_wavelet::Mode;

constexpr char kOtherMachine[] =
    "Other images, another machine, and C++ in place of MATLAB and Python.";

// The real ornaments if they are present, and else generated ones.
absl::StatusOr<std::vector<io::Image>> Images(Context& context) {
  const int count = context.BySize(kMinImages, kMinImages, 18);
  std::vector<io::Image> images;
  if (const auto folder = context.DataFolder("ornaments")) {
    ASSIGN_OR_RETURN(const std::vector<datasets::ImageFile> files, datasets::FindImages({*folder}));
    const int taken = std::min<int>(count, files.size());
    for (int i = 0; i < taken; ++i) {
      ASSIGN_OR_RETURN(const io::Image image,
                       io::Image::Read(files[i * files.size() / taken].path));
      images.push_back(image);
    }
    if (!images.empty()) return images;
  }
  context.Note("The data folder has no ornaments, so generated ones were timed.");
  ASSIGN_OR_RETURN(const datasets::DatasetPtr scenes,
                   generators::OrnamentScenes({.seed = kOrnamentSeed}, count));
  for (int i = 0; i < count; ++i) {
    ASSIGN_OR_RETURN(const datasets::Sample sample, scenes->Load(i));
    images.push_back(sample.image);
  }
  return images;
}

struct Times {
  std::vector<double> reflection_s{};
  std::vector<double> rotation_s{};
  std::vector<double> total_s{};
  std::vector<double> pieces{};
};

absl::StatusOr<Times> TimeRecursion(const std::vector<io::Image>& images,
                                    detectors::recursive_wavelet::Mode mode) {
  ASSIGN_OR_RETURN(const auto forest, detectors::recursive_wavelet::ShippedForest(mode));
  Times times;
  for (const io::Image& image : images) {
    ASSIGN_OR_RETURN(const cv::Mat pixels, image.Pixels());
    const double start_s = runner::ThreadCpuSeconds();
    ASSIGN_OR_RETURN(const auto reflections,
                     detectors::recursive_wavelet::FindReflections(
                         pixels, detectors::recursive_wavelet::WaveletFinder(mode), mode));
    times.reflection_s.push_back(runner::ThreadCpuSeconds() - start_s);
    detectors::recursive_wavelet::FindRotations(reflections, &forest);
    times.total_s.push_back(runner::ThreadCpuSeconds() - start_s);
    times.rotation_s.push_back(times.total_s.back() - times.reflection_s.back());
    times.pieces.push_back(reflections.groups.size());
  }
  return times;
}

absl::StatusOr<std::vector<double>> TimeLoy(const std::vector<io::Image>& images) {
  std::vector<double> seconds;
  for (const io::Image& image : images) {
    ASSIGN_OR_RETURN(const cv::Mat pixels, image.Pixels());
    const double start_s = runner::ThreadCpuSeconds();
    detectors::loy::Loy(pixels);
    seconds.push_back(runner::ThreadCpuSeconds() - start_s);
  }
  return seconds;
}

std::vector<pb::Cell> TimeCells(const std::vector<double>& seconds) {
  return {runner::EstimateCell(EstimateMean(seconds)), runner::NumberCell(Quantile(seconds, 0.5))};
}

std::vector<pb::Cell> TimeCells(const std::vector<double>& seconds, double mean_s, double median_s,
                                std::string_view substitute = kOtherMachine) {
  const std::vector<pb::Cell> ours = TimeCells(seconds);
  return {runner::Comparable(ours[0], mean_s, substitute),
          runner::Comparable(ours[1], median_s, substitute)};
}

absl::Status RunRotationTable4(Context& context) {
  ASSIGN_OR_RETURN(const std::vector<io::Image> images, Images(context));
  ASSIGN_OR_RETURN(const Times faithful,
                   TimeRecursion(images, detectors::recursive_wavelet::Mode::kFaithful));
  ASSIGN_OR_RETURN(const Times checked,
                   TimeRecursion(images, detectors::recursive_wavelet::Mode::kChecked));
  ASSIGN_OR_RETURN(const std::vector<double> loy, TimeLoy(images));

  pb::Experiment& section = context.section();
  pb::Table& table = runner::AddTable(
      section,
      {.name = "table4_time",
       .title = "Table IV",
       .caption = "CPU seconds for one image on one thread, without decoding. These "
                  "differ from run to run. Rotation excludes the reflection that it needs.",
       .row_heading = "Stage",
       .columns = {"Mean", "Median"}});
  runner::AddRow(table, "Reflection, faithful", TimeCells(faithful.reflection_s, 171, 109));
  runner::AddRow(table, "Rotation, faithful", TimeCells(faithful.rotation_s, 256, 3));
  const std::string one_pass =
      absl::StrCat(kOtherMachine, " One pass of loy finds axes and centres.");
  runner::AddRow(table, "Reflection, loy", TimeCells(loy, 239, 103, one_pass));
  runner::AddRow(table, "Rotation, loy", TimeCells(loy, 95, 38, one_pass));
  runner::AddRow(table, "Reflection, checked", TimeCells(checked.reflection_s));
  runner::AddRow(table, "Rotation, checked", TimeCells(checked.rotation_s));
  runner::AddRow(table, "Both, checked (the default)", TimeCells(checked.total_s));

  const std::string source = context.DataFolder("ornaments") ? "real" : "generated";
  pb::Table& work =
      runner::AddTable(section, {.name = "pieces_" + source,
                                 .title = "The work behind those times",
                                 .caption = "Pieces of one image in which axes were found.",
                                 .row_heading = "Mode",
                                 .columns = {"Pieces"}});
  runner::AddRow(work, "faithful", {runner::EstimateCell(EstimateMean(faithful.pieces), 1)});
  runner::AddRow(work, "checked", {runner::EstimateCell(EstimateMean(checked.pieces), 1)});
  return absl::OkStatus();
}

}  // namespace

Experiment RotationTable4() {
  return {.name = "rotation_table4",
          .title = "Ponse et al., Table IV: time to find an ornament's axes and centres",
          .summary = "The two stages of recursive_wavelet, and loy, on the same images.",
          .citation = kPonseCitation,
          .run = RunRotationTable4};
}

}  // namespace symbench::benchmark
