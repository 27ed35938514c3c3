#include <array>
#include <cmath>
#include <numeric>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "benchmark/findings.h"
#include "benchmark/pix2per_paper.h"
#include "benchmark/synthetic/experiments.h"
#include "core/status_macros.h"
#include "generators/digits/dataset.h"
#include "io/drawing.h"
#include "io/picture.h"

namespace symbench {
namespace {

// Tests and development use seed 1.
constexpr uint64_t kSeed = 2026;
constexpr int kTable1Types = 6;
constexpr double kTotalWeight = std::reduce(kTable1Weights.begin(), kTable1Weights.end());

// For each scene, its elements of each type.
using Census = std::vector<std::array<int, kElementTypes>>;

// `total` times the type's share of all the elements, resampled by scene.
Estimate Share(const Census& census, int type, double total) {
  return Bootstrap(census.size(), [&](std::span<const int> scenes) {
    int of_type = 0;
    int all = 0;
    for (const int i : scenes) {
      of_type += census[i][type];
      all += std::reduce(census[i].begin(), census[i].end());
    }
    return total * of_type / all;
  });
}

double ChiSquared(const Census& drawn) {
  std::array<double, kTable1Types> counts{};
  for (const auto& scene : drawn) {
    for (int type = 0; type < kTable1Types; ++type) counts[type] += scene[type];
  }
  const double per_weight = std::reduce(counts.begin(), counts.end()) / kTotalWeight;
  double sum = 0;
  for (int type = 0; type < kTable1Types; ++type) {
    sum += std::pow(counts[type] - per_weight * kTable1Weights[type], 2) /
           (per_weight * kTable1Weights[type]);
  }
  return sum;
}

absl::Status AddShares(Workbench& bench, const DigitOptions& options) {
  const bool mnist = options.glyphs != DrawnGlyphs();
  const std::string material = mnist ? "MNIST" : "drawn strokes";
  const int scenes = bench.BySize(500, 2000, 10'000);
  Census drawn(scenes);
  Census placed(scenes);
  RETURN_IF_ERROR(ForEachItem("digit scenes", scenes, bench.settings().work, [&](int i) {
    const DigitScene scene = MakeDigitScene(options, kSeed, i);
    drawn[i] = scene.drawn;
    for (const PlacedElement& element : scene.elements) ++placed[i][static_cast<int>(element.type)];
    return absl::OkStatus();
  }));

  pb::Table& table =
      AddTable(bench.findings(),
               {.name = mnist ? "mnist" : "strokes",
                .title = "Element types, from " + material,
                .caption = "Shares of all elements, scaled to the paper's total weight of 37. The "
                           "published weights are the "
                           "generator's input, so the first column checks only that it follows "
                           "them. Large elements find a "
                           "free place less often; the second column is what a network sees.",
                .row_heading = "Type",
                .columns = {"Weight as drawn", "Weight in the pictures"}});
  for (int type = 0; type < kTable1Types; ++type) {
    const pb::Cell weight = EstimateCell(Share(drawn, type, kTotalWeight), 2);
    AddRow(table, kElementNames[type],
           {mnist ? Checked(weight, kTable1Weights[type], 0.5)
                  : Comparable(weight, kTable1Weights[type], "Drawn strokes stand in for MNIST."),
            EstimateCell(Share(placed, type, kTotalWeight), 2)});
  }
  const double chi_squared = ChiSquared(drawn);
  AddClaim(bench.findings(),
           absl::StrCat("With ", material, ", types are drawn at the weights of Table 1."),
           chi_squared < 20.5,
           absl::StrFormat(
               "Chi-squared is %.1f; the limit at p = 0.001 and 5 degrees of freedom is 20.5",
               chi_squared));
  return absl::OkStatus();
}

void AddExamples(const DigitOptions& options, pb::Experiment& findings) {
  pb::Gallery& gallery = *findings.add_galleries();
  gallery.set_title("The first scenes, with their labels");
  gallery.set_caption(options.textures ? "On textures."
                                       : "On marbling, since the data folder has no textures.");
  for (int i = 0; i < 8; ++i) {
    const DigitScene scene = MakeDigitScene(options, kSeed, i);
    Prediction labels;
    for (const TrueAxis& axis : scene.truth.axes) labels.axes.push_back({axis.segment});
    pb::Gallery::Picture& picture = *gallery.add_pictures();
    picture.set_caption(
        absl::StrCat(scene.elements.size(), " elements, ", labels.axes.size(), " axes"));
    picture.set_jpeg(EncodeImage(DrawOverlay(scene.pixels, labels), ".jpg"));
  }
}

absl::Status Run(Workbench& bench) {
  ASSIGN_OR_RETURN(const DigitOptions options, DigitOptionsFrom(bench.settings().data_folder));
  if (options.glyphs != DrawnGlyphs()) {
    RETURN_IF_ERROR(AddShares(bench, options));
  } else {
    bench.Note("The paper's digits are absent; `./symbench fetch mnist` gets them.");
  }
  AddExamples(options, bench.findings());
  return AddShares(bench, {});
}

}  // namespace

Experiment Pix2perTable1() {
  return {.name = "pix2per_table1",
          .title = "PIX2PER's Table 1: the synthetic pretraining pictures",
          .summary =
              "Mirrored digits, some in perspective, among decoys that are built alike but have no "
              "symmetry.",
          .citation = kPix2perCitation,
          .run = Run};
}

}  // namespace symbench
