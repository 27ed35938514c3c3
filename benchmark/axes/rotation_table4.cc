#include "benchmark/axes/rotation_table4.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/axes/ponse_paper.h"
#include "benchmark/findings.h"
#include "core/status_macros.h"
#include "detectors/loy/loy.h"
#include "detectors/recursive_wavelet/recursive_wavelet.h"
#include "detectors/recursive_wavelet/stages.h"
#include "generators/ornaments/dataset.h"
#include "io/picture_files.h"
#include "runner/predict.h"

namespace symbench {
namespace {

using recursive_wavelet::Mode;

constexpr char kSubstitute[] =
    "Other pictures, another machine, and C++ in place of MATLAB and Python.";

// The real ornaments if they are present, and else generated ones.
absl::StatusOr<std::vector<Picture>> Pictures(Workbench& bench) {
  const int count = bench.BySize(3, 10, 18);
  std::vector<Picture> pictures;
  if (const auto folder = bench.DataFolder("ornaments")) {
    ASSIGN_OR_RETURN(const std::vector<PictureFile> files, FindPictures({*folder}));
    const int taken = std::min<int>(count, files.size());
    for (int i = 0; i < taken; ++i) {
      ASSIGN_OR_RETURN(const Picture picture, Picture::Read(files[i * files.size() / taken].path));
      pictures.push_back(picture);
    }
    if (!pictures.empty()) return pictures;
  }
  bench.Note("The data folder has no ornaments, so generated ones were timed.");
  ASSIGN_OR_RETURN(const DatasetPtr scenes, OrnamentScenes({.seed = kOrnamentSeed}, count));
  for (int i = 0; i < count; ++i) {
    ASSIGN_OR_RETURN(const Sample sample, scenes->Load(i));
    pictures.push_back(sample.picture);
  }
  return pictures;
}

struct Times {
  std::vector<double> reflection_s{};
  std::vector<double> rotation_s{};
  std::vector<double> total_s{};
  std::vector<double> pieces{};
};

absl::StatusOr<Times> TimeRecursion(const std::vector<Picture>& pictures, Mode mode) {
  ASSIGN_OR_RETURN(const auto forest, recursive_wavelet::ShippedForest(mode));
  Times times;
  for (const Picture& picture : pictures) {
    ASSIGN_OR_RETURN(const cv::Mat pixels, picture.Pixels());
    const double start_s = ThreadCpuSeconds();
    ASSIGN_OR_RETURN(const auto reflections, FindReflections(pixels, WaveletFinder(mode), mode));
    times.reflection_s.push_back(ThreadCpuSeconds() - start_s);
    FindRotations(reflections, &forest);
    times.total_s.push_back(ThreadCpuSeconds() - start_s);
    times.rotation_s.push_back(times.total_s.back() - times.reflection_s.back());
    times.pieces.push_back(reflections.groups.size());
  }
  return times;
}

absl::StatusOr<std::vector<double>> TimeLoy(const std::vector<Picture>& pictures) {
  std::vector<double> seconds;
  for (const Picture& picture : pictures) {
    ASSIGN_OR_RETURN(const cv::Mat pixels, picture.Pixels());
    const double start_s = ThreadCpuSeconds();
    Loy(pixels);
    seconds.push_back(ThreadCpuSeconds() - start_s);
  }
  return seconds;
}

std::vector<pb::Cell> Cells(const std::vector<double>& seconds) {
  return {EstimateCell(EstimateMean(seconds)), NumberCell(Quantile(seconds, 0.5))};
}

std::vector<pb::Cell> Cells(const std::vector<double>& seconds, double mean_s, double median_s,
                            std::string_view substitute = kSubstitute) {
  const std::vector<pb::Cell> ours = Cells(seconds);
  return {Comparable(ours[0], mean_s, substitute), Comparable(ours[1], median_s, substitute)};
}

absl::Status Run(Workbench& bench) {
  ASSIGN_OR_RETURN(const std::vector<Picture> pictures, Pictures(bench));
  ASSIGN_OR_RETURN(const Times faithful, TimeRecursion(pictures, Mode::kFaithful));
  ASSIGN_OR_RETURN(const Times checked, TimeRecursion(pictures, Mode::kChecked));
  ASSIGN_OR_RETURN(const std::vector<double> loy, TimeLoy(pictures));

  pb::Experiment& findings = bench.findings();
  pb::Table& table = AddTable(
      findings,
      {.name = "table4_time",
       .title = "Table IV",
       .caption = "CPU seconds for one picture on one thread, without decoding. These "
                  "differ from run to run. Rotation excludes the reflection that it needs.",
       .row_heading = "Stage",
       .columns = {"Mean", "Median"}});
  AddRow(table, "Reflection, faithful", Cells(faithful.reflection_s, 171, 109));
  AddRow(table, "Rotation, faithful", Cells(faithful.rotation_s, 256, 3));
  const std::string one_pass =
      absl::StrCat(kSubstitute, " One pass of loy finds axes and centres.");
  AddRow(table, "Reflection, loy", Cells(loy, 239, 103, one_pass));
  AddRow(table, "Rotation, loy", Cells(loy, 95, 38, one_pass));
  AddRow(table, "Reflection, checked", Cells(checked.reflection_s));
  AddRow(table, "Rotation, checked", Cells(checked.rotation_s));
  AddRow(table, "Both, checked (the default)", Cells(checked.total_s));

  const std::string source = bench.DataFolder("ornaments") ? "real" : "generated";
  pb::Table& work =
      AddTable(findings, {.name = "pieces_" + source,
                          .title = "The work behind those times",
                          .caption = "Pieces of one picture in which axes were found.",
                          .row_heading = "Mode",
                          .columns = {"Pieces"}});
  AddRow(work, "faithful", {EstimateCell(EstimateMean(faithful.pieces), 1)});
  AddRow(work, "checked", {EstimateCell(EstimateMean(checked.pieces), 1)});
  return absl::OkStatus();
}

}  // namespace

Experiment RotationTable4() {
  return {.name = "rotation_table4",
          .title = "Ponse et al., Table IV: time to find an ornament's axes and centres",
          .summary = "The two stages of recursive_wavelet, and loy, on the same pictures.",
          .citation = kPonseCitation,
          .run = Run};
}

}  // namespace symbench
