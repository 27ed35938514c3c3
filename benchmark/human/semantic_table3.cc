#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/findings.h"
#include "benchmark/human/experiments.h"
#include "benchmark/human/suchan_paper.h"
#include "core/status_macros.h"
#include "datasets/pix2per.h"
#include "generators/mirrored_scenes.h"
#include "human_studies/semantic/explanation.h"
#include "io/drawing.h"
#include "io/text.h"

namespace symbench {
namespace {

// Elements, symmetric ones, their share, and their mean perceptual similarity.
using Counts = std::array<double, 4>;
constexpr std::array<int, 4> kDecimals = {0, 0, 3, 3};
constexpr std::array<Counts, 4> kPublished = {
    {{232, 26, 0.112, 0.813}, {77, 2, 0.026, 0.941}, {335, 5, 0.015, 0.75}, {199, 8, 0.04, 0.916}}};

TableHead Head(TableHead head) {
  head.row_heading = "Picture";
  head.columns = {"Elements", "Symmetric", "Share", "Mean perceptual similarity"};
  return head;
}

absl::StatusOr<Picture> WithLeftHalfMirrored(const Picture& picture) {
  ASSIGN_OR_RETURN(const cv::Mat pixels, picture.Pixels());
  cv::Mat mirrored;
  cv::flip(pixels, mirrored, 1);
  pixels.colRange(0, pixels.cols / 2).copyTo(mirrored.colRange(0, pixels.cols / 2));
  return Picture(mirrored);
}

absl::StatusOr<std::vector<Counts>> CountPatches(const SemanticModel& model,
                                                 const std::vector<Picture>& pictures,
                                                 Prolog& prolog, const WorkOptions& work) {
  std::vector<std::string> facts(pictures.size());
  RETURN_IF_ERROR(ForEachItem("patches", std::ssize(pictures), work, [&](int i) -> absl::Status {
    ASSIGN_OR_RETURN(const View view, View::Make(pictures[i], CentreLine(pictures[i].size())));
    ASSIGN_OR_RETURN(facts[i], model.PatchFacts(view));
    return absl::OkStatus();
  }));
  std::vector<Counts> counts;
  for (const std::string& known : facts) {
    RETURN_IF_ERROR(prolog.Tell(known));
    ASSIGN_OR_RETURN(const std::vector<double> v,
                     prolog.Numbers("symmetry_stats(N, Symmetric, _, Similarity)"));
    counts.push_back({v[0], v[1], v[1] / v[0], v[1] > 0 ? v[2] : kUndefined});
  }
  return counts;
}

void AddPaperTable(pb::Experiment& findings, const Dataset& dataset,
                   const std::vector<Counts>& counts) {
  pb::Table& table = AddTable(findings, Head({.name = "pictures",
                                              .title = "Table 3: patches about the centre line",
                                              .caption = "Four pictures of " + dataset.info().name +
                                                         " beside the paper's four."}));
  for (size_t i = 0; i < kPublished.size(); ++i) {
    std::vector<pb::Cell> cells;
    cells.reserve(kDecimals.size());
    for (size_t k = 0; k < kDecimals.size(); ++k) {
      cells.push_back(
          i < counts.size()
              ? Comparable(NumberCell(counts[i][k], kDecimals[k]), kPublished[i][k],
                           "Another picture, network and thresholds: only the order of magnitude "
                           "compares.")
              : NotRun(kPublished[i][k], "This size has fewer pictures.", kDecimals[k]));
    }
    AddRow(table,
           i < counts.size() ? ValidUtf8(dataset.info().items[i].name)
                             : absl::StrCat("Picture ", i + 1),
           cells);
  }
}

void AddMeans(pb::Table& table, const std::string& label, const std::vector<Counts>& counts) {
  std::vector<pb::Cell> cells;
  for (size_t k = 0; k < kDecimals.size(); ++k) {
    std::vector<double> values(counts.size());
    std::ranges::transform(counts, values.begin(), [&](const Counts& own) { return own[k]; });
    cells.push_back(EstimateCell(EstimateMean(values), kDecimals[k]));
  }
  AddRow(table, label, cells);
}

void AddControl(pb::Experiment& findings, const std::string& name, const std::vector<Counts>& plain,
                const std::vector<Counts>& mirrored) {
  pb::Table& table =
      AddTable(findings, Head({.name = "control",
                               .title = "The same pictures made perfectly symmetric",
                               .caption = "Means. Selective search does not cut both halves alike, "
                                          "so the share stays below 1."}));
  AddMeans(table, name, plain);
  AddMeans(table, name + ", left half mirrored", mirrored);
  std::vector<double> gains(plain.size());
  for (size_t i = 0; i < plain.size(); ++i) gains[i] = mirrored[i][2] - plain[i][2];
  const Estimate gain = EstimateMean(gains);
  AddClaim(findings,
           "A picture has a greater share of symmetric patches once it is made symmetric.",
           gain.low > 0, "By " + Describe(gain));
}

absl::Status AddGallery(Workbench& bench, const SemanticModel& model, Prolog& prolog,
                        const Dataset& dataset, int count) {
  pb::Gallery& gallery = *bench.findings().add_galleries();
  gallery.set_title("What supports and what breaks the symmetry");
  gallery.set_caption("Thin boxes are patches, and thick ones objects.");
  for (const auto& [label, rgb] :
       {std::pair("symmetric", kHitColour), std::pair("not symmetric", kFalseAlarmColour)}) {
    pb::Gallery::Key& key = *gallery.add_legend();
    key.set_label(label);
    key.set_rgb(rgb);
  }
  for (int i = 0; i < std::min(count, dataset.size()); ++i) {
    ASSIGN_OR_RETURN(const Sample sample, dataset.Load(i));
    ASSIGN_OR_RETURN(const View view,
                     View::Make(sample.picture, CentreLine(sample.picture.size())));
    ASSIGN_OR_RETURN(const Description description,
                     DescribePicture(model, sample.picture, view, {}, bench.settings().work.jobs));
    for (const std::string& omission : description.omissions)
      bench.Note("In the gallery, " + omission);
    RETURN_IF_ERROR(prolog.Tell(description.facts));
    ASSIGN_OR_RETURN(const cv::Mat drawing, DrawExplanation(prolog, sample.picture, view, 400));
    pb::Gallery::Picture& picture = *gallery.add_pictures();
    picture.set_jpeg(EncodeImage(drawing, ".jpg"));
    picture.set_caption(ValidUtf8(dataset.info().items[i].name));
  }
  return absl::OkStatus();
}

absl::Status Run(Workbench& bench) {
  const WorkOptions& work = bench.settings().work;
  ASSIGN_OR_RETURN(const auto model, SemanticModel::Open({}, work.cache));
  if (!model->HasFeatures().ok()) {
    bench.findings().set_not_run(absl::StrCat("the model ", kFeatureModel, " is absent."));
    bench.findings().set_enable_command(absl::StrCat("./symbench fetch ", kFeatureModel));
    return absl::OkStatus();
  }
  const int count = bench.BySize(2, 4, 20);
  const auto folder = bench.DataFolder("pix2per");
  ASSIGN_OR_RETURN(const DatasetPtr whole,
                   folder ? OpenPix2per(*folder) : MirroredScenes({}, count));
  const DatasetPtr dataset = FixedSample(whole, count);
  std::vector<Picture> plain;
  std::vector<Picture> mirrored;
  for (int i = 0; i < dataset->size(); ++i) {
    ASSIGN_OR_RETURN(const Sample sample, dataset->Load(i));
    ASSIGN_OR_RETURN(const Picture symmetric, WithLeftHalfMirrored(sample.picture));
    plain.push_back(sample.picture);
    mirrored.push_back(symmetric);
  }
  ASSIGN_OR_RETURN(const auto prolog, Prolog::Start({.time_limit_s = 120}));
  ASSIGN_OR_RETURN(const std::vector<Counts> counts, CountPatches(*model, plain, *prolog, work));
  ASSIGN_OR_RETURN(const std::vector<Counts> control,
                   CountPatches(*model, mirrored, *prolog, work));
  AddPaperTable(bench.findings(), *dataset, counts);
  AddControl(bench.findings(), dataset->info().name, counts, control);
  return AddGallery(bench, *model, *prolog, *dataset, bench.BySize(1, 2, 8));
}

}  // namespace

Experiment SemanticTable3() {
  return {.name = "semantic_table3",
          .title = "Semantic symmetry, Table 3: how many elements are symmetric",
          .summary =
              "Patches from selective search, judged in Prolog about the centre line, on PIX2PER's "
              "pictures or else on generated ones.",
          .citation = kSuchanCitation,
          .run = Run};
}

}  // namespace symbench
