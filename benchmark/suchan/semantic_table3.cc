#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/suchan/experiments.h"
#include "benchmark/suchan/paper.h"
#include "core/status_macros.h"
#include "core/text.h"
#include "datasets/pix2per.h"
#include "generators/mirrored_scenes.h"
#include "human_studies/semantic/explanation.h"
#include "reports/overlay.h"
#include "runner/result_builders.h"

namespace symbench::benchmark {
namespace {

// Elements, symmetric ones, their share, and their mean perceptual similarity.
using PatchCounts = std::array<double, 4>;
constexpr std::array<int, 4> kDecimals = {0, 0, 3, 3};
constexpr std::array<PatchCounts, 4> kPublishedPatchCounts = {
    {{232, 26, 0.112, 0.813}, {77, 2, 0.026, 0.941}, {335, 5, 0.015, 0.75}, {199, 8, 0.04, 0.916}}};

runner::TableHead Head(runner::TableHead head) {
  head.row_heading = "Picture";
  head.columns = {"Elements", "Symmetric", "Share", "Mean perceptual similarity"};
  return head;
}

absl::StatusOr<io::Image> WithLeftHalfMirrored(const io::Image& image) {
  ASSIGN_OR_RETURN(const cv::Mat pixels, image.Pixels());
  cv::Mat mirrored;
  cv::flip(pixels, mirrored, 1);
  pixels.colRange(0, pixels.cols / 2).copyTo(mirrored.colRange(0, pixels.cols / 2));
  return io::Image(mirrored);
}

absl::StatusOr<std::vector<PatchCounts>> CountPatches(
    const human_studies::semantic::SemanticModel& model, const std::vector<io::Image>& images,
    human_studies::semantic::Prolog& prolog, const runner::WorkOptions& work) {
  std::vector<std::string> facts(images.size());
  RETURN_IF_ERROR(
      runner::ForEachItem("patches", std::ssize(images), work, [&](int i) -> absl::Status {
        ASSIGN_OR_RETURN(const human_studies::semantic::View view,
                         human_studies::semantic::View::Make(
                             images[i], human_studies::semantic::CentreLine(images[i].size())));
        ASSIGN_OR_RETURN(facts[i], model.PatchFacts(view));
        return absl::OkStatus();
      }));
  std::vector<PatchCounts> counts;
  for (const std::string& known : facts) {
    RETURN_IF_ERROR(prolog.Tell(known));
    ASSIGN_OR_RETURN(const std::vector<double> v,
                     prolog.Numbers("symmetry_stats(N, Symmetric, _, Similarity)"));
    counts.push_back({v[0], v[1], v[1] / v[0], v[1] > 0 ? v[2] : kUndefined});
  }
  return counts;
}

void AddPaperTable(pb::Experiment& section, const datasets::Dataset& dataset,
                   const std::vector<PatchCounts>& counts) {
  pb::Table& table = runner::AddTable(
      section,
      Head({.name = "pictures",
            .title = "Table 3: patches about the centre line",
            .caption = "Four images of " + dataset.info().name + " beside the paper's four."}));
  for (size_t i = 0; i < kPublishedPatchCounts.size(); ++i) {
    std::vector<pb::Cell> cells;
    cells.reserve(kDecimals.size());
    for (size_t k = 0; k < kDecimals.size(); ++k) {
      cells.push_back(
          i < counts.size()
              ? runner::Comparable(
                    runner::NumberCell(counts[i][k], kDecimals[k]), kPublishedPatchCounts[i][k],
                    "Another image, network and thresholds: only the order of magnitude "
                    "compares.")
              : runner::NotRun(kPublishedPatchCounts[i][k], "This size has fewer images.",
                               kDecimals[k]));
    }
    runner::AddRow(
        table,
        i < counts.size() ? ValidUtf8(dataset.info().items[i].name) : absl::StrCat("Image ", i + 1),
        cells);
  }
}

void AddMeans(pb::Table& table, const std::string& label, const std::vector<PatchCounts>& counts) {
  std::vector<pb::Cell> cells;
  for (size_t k = 0; k < kDecimals.size(); ++k) {
    std::vector<double> values(counts.size());
    std::ranges::transform(counts, values.begin(), [&](const PatchCounts& own) { return own[k]; });
    cells.push_back(runner::EstimateCell(EstimateMean(values), kDecimals[k]));
  }
  runner::AddRow(table, label, cells);
}

void AddControl(pb::Experiment& section, const std::string& name,
                const std::vector<PatchCounts>& plain, const std::vector<PatchCounts>& mirrored) {
  pb::Table& table = runner::AddTable(
      section, Head({.name = "control",
                     .title = "The same images made perfectly symmetric",
                     .caption = "Means. Selective search does not cut both halves alike, "
                                "so the share stays below 1."}));
  AddMeans(table, name, plain);
  AddMeans(table, name + ", left half mirrored", mirrored);
  std::vector<double> gains(plain.size());
  for (size_t i = 0; i < plain.size(); ++i) gains[i] = mirrored[i][2] - plain[i][2];
  const Estimate gain = EstimateMean(gains);
  runner::AddClaim(section,
                   "An image has a greater share of symmetric patches once it is made symmetric.",
                   gain.low > 0, "By " + runner::Describe(gain));
}

absl::Status AddPatchGallery(Context& context, const human_studies::semantic::SemanticModel& model,
                             human_studies::semantic::Prolog& prolog,
                             const datasets::Dataset& dataset, int count) {
  pb::Gallery& gallery = *context.section().add_galleries();
  gallery.set_title("What supports and what breaks the symmetry");
  gallery.set_caption("Thin boxes are patches, and thick ones objects.");
  for (const auto& [label, rgb] :
       {std::pair("symmetric", kHitColour), std::pair("not symmetric", kFalseAlarmColour)}) {
    pb::Gallery::Key& key = *gallery.add_legend();
    key.set_label(label);
    key.set_rgb(rgb);
  }
  for (int i = 0; i < std::min(count, dataset.size()); ++i) {
    ASSIGN_OR_RETURN(const datasets::Sample sample, dataset.Load(i));
    ASSIGN_OR_RETURN(const human_studies::semantic::View view,
                     human_studies::semantic::View::Make(
                         sample.image, human_studies::semantic::CentreLine(sample.image.size())));
    ASSIGN_OR_RETURN(const human_studies::semantic::Description description,
                     human_studies::semantic::DescribeImage(model, sample.image, view, {},
                                                            context.settings().work.jobs));
    for (const std::string& omission : description.omissions)
      context.Note("In the gallery, " + omission);
    RETURN_IF_ERROR(prolog.Tell(description.facts));
    ASSIGN_OR_RETURN(const cv::Mat drawing,
                     human_studies::semantic::DrawExplanation(prolog, sample.image, view, 400));
    pb::Gallery::Picture& image = *gallery.add_pictures();
    image.set_jpeg(io::EncodeImage(drawing, ".jpg"));
    image.set_caption(ValidUtf8(dataset.info().items[i].name));
  }
  return absl::OkStatus();
}

absl::Status RunSemanticTable3(Context& context) {
  const runner::WorkOptions& work = context.settings().work;
  ASSIGN_OR_RETURN(const auto model, human_studies::semantic::SemanticModel::Open({}, work.cache));
  if (!model->HasFeatures().ok()) {
    context.section().set_not_run(
        absl::StrCat("the model ", human_studies::semantic::kFeatureModel, " is absent."));
    context.section().set_enable_command(
        absl::StrCat("./symbench fetch ", human_studies::semantic::kFeatureModel));
    return absl::OkStatus();
  }
  const int count = context.BySize(2, kMinImages, 20);
  const auto folder = context.DataFolder("pix2per");
  ASSIGN_OR_RETURN(const datasets::DatasetPtr whole,
                   folder ? datasets::OpenPix2per(*folder) : generators::MirroredScenes({}, count));
  const datasets::DatasetPtr dataset = datasets::FixedSample(whole, count);
  std::vector<io::Image> plain;
  std::vector<io::Image> mirrored;
  for (int i = 0; i < dataset->size(); ++i) {
    ASSIGN_OR_RETURN(const datasets::Sample sample, dataset->Load(i));
    ASSIGN_OR_RETURN(const io::Image symmetric, WithLeftHalfMirrored(sample.image));
    plain.push_back(sample.image);
    mirrored.push_back(symmetric);
  }
  ASSIGN_OR_RETURN(const auto prolog,
                   human_studies::semantic::Prolog::Start({.time_limit_s = 120}));
  ASSIGN_OR_RETURN(const std::vector<PatchCounts> counts,
                   CountPatches(*model, plain, *prolog, work));
  ASSIGN_OR_RETURN(const std::vector<PatchCounts> control,
                   CountPatches(*model, mirrored, *prolog, work));
  AddPaperTable(context.section(), *dataset, counts);
  AddControl(context.section(), dataset->info().name, counts, control);
  return AddPatchGallery(context, *model, *prolog, *dataset, context.BySize(1, 2, 8));
}

}  // namespace

Experiment SemanticTable3() {
  return {.name = "semantic_table3",
          .title = "Semantic symmetry, Table 3: how many elements are symmetric",
          .summary =
              "Patches from selective search, judged in Prolog about the centre line, on PIX2PER's "
              "images or else on generated ones.",
          .citation = kSuchanCitation,
          .run = RunSemanticTable3};
}

}  // namespace symbench::benchmark
