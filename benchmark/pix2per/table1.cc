#include <array>
#include <cmath>
#include <numeric>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "benchmark/pix2per/experiments.h"
#include "benchmark/pix2per/paper.h"
#include "core/status_macros.h"
#include "generators/digits/dataset.h"
#include "io/image.h"
#include "reports/overlay.h"
#include "runner/result_builders.h"

namespace symbench::benchmark {
namespace {

// Tests and development use seed 1.
constexpr uint64_t kMixtureSeed = 2026;
constexpr int kTable1Types = 6;
constexpr double kTotalWeight =
    std::reduce(generators::kTable1Weights.begin(), generators::kTable1Weights.end());

// For each scene, its elements of each type.
using ElementCounts = std::vector<std::array<int, generators::kElementTypes>>;

// `total` times the type's share of all the elements, resampled by scene.
Estimate ElementShare(const ElementCounts& element_counts, int type, double total) {
  return Bootstrap(element_counts.size(), [&](std::span<const int> scenes) {
    int of_type = 0;
    int all = 0;
    for (const int i : scenes) {
      of_type += element_counts[i][type];
      all += std::reduce(element_counts[i].begin(), element_counts[i].end());
    }
    return total * of_type / all;
  });
}

double ChiSquared(const ElementCounts& drawn) {
  std::array<double, kTable1Types> counts{};
  for (const auto& scene : drawn) {
    for (int type = 0; type < kTable1Types; ++type) counts[type] += scene[type];
  }
  const double per_weight = std::reduce(counts.begin(), counts.end()) / kTotalWeight;
  double sum = 0;
  for (int type = 0; type < kTable1Types; ++type) {
    sum += std::pow(counts[type] - per_weight * generators::kTable1Weights[type], 2) /
           (per_weight * generators::kTable1Weights[type]);
  }
  return sum;
}

absl::Status AddShares(Context& context, const generators::DigitOptions& options) {
  const bool mnist = options.glyphs != generators::DrawnGlyphs();
  const std::string material = mnist ? "MNIST" : "drawn strokes";
  const int scenes = context.BySize(500, 2000, 10'000);
  ElementCounts drawn(scenes);
  ElementCounts placed(scenes);
  RETURN_IF_ERROR(runner::ForEachItem("digit scenes", scenes, context.settings().work, [&](int i) {
    const generators::DigitScene scene = generators::MakeDigitScene(options, kMixtureSeed, i);
    drawn[i] = scene.drawn;
    for (const generators::PlacedElement& element : scene.elements)
      ++placed[i][static_cast<int>(element.type)];
    return absl::OkStatus();
  }));

  pb::Table& table = runner::AddTable(
      context.section(),
      {.name = mnist ? "mnist" : "strokes",
       .title = "Element types, from " + material,
       .caption = "Shares of all elements, scaled to the paper's total weight of 37. The published "
                  "weights are the generator's input, so drawing by them reproduces nothing. Large "
                  "elements find a free place less often; the last column is what a network sees.",
       .row_heading = "Type",
       .columns = {"Weight in the paper", "Weight as drawn", "Weight in the images"}});
  for (int type = 0; type < kTable1Types; ++type) {
    runner::AddRow(table, generators::kElementNames[type],
                   {runner::NumberCell(generators::kTable1Weights[type], 0),
                    runner::EstimateCell(ElementShare(drawn, type, kTotalWeight), 2),
                    runner::EstimateCell(ElementShare(placed, type, kTotalWeight), 2)});
  }
  const double chi_squared = ChiSquared(drawn);
  runner::AddClaim(
      context.section(),
      absl::StrCat("With ", material, ", types are drawn at the weights of Table 1."),
      chi_squared < 20.5,
      absl::StrFormat(
          "Chi-squared is %.1f; the limit at p = 0.001 and 5 degrees of freedom is 20.5",
          chi_squared));
  return absl::OkStatus();
}

void AddExamples(const generators::DigitOptions& options, pb::Experiment& section) {
  pb::Gallery& gallery = *section.add_galleries();
  gallery.set_title("The first scenes, with their labels");
  gallery.set_caption(options.textures ? "On textures."
                                       : "On marbling, since the data folder has no textures.");
  for (int i = 0; i < 8; ++i) {
    const generators::DigitScene scene = generators::MakeDigitScene(options, kMixtureSeed, i);
    Prediction labels;
    for (const TrueAxis& axis : scene.truth.axes) labels.axes.push_back({axis.segment});
    pb::Gallery::Picture& image = *gallery.add_pictures();
    image.set_caption(
        absl::StrCat(scene.elements.size(), " elements, ", labels.axes.size(), " axes"));
    image.set_jpeg(io::EncodeImage(reports::DrawOverlay(scene.pixels, labels), ".jpg"));
  }
}

absl::Status RunPix2perTable1(Context& context) {
  ASSIGN_OR_RETURN(const generators::DigitOptions options,
                   generators::DigitOptionsFrom(context.settings().data_folder));
  if (options.glyphs != generators::DrawnGlyphs()) {
    RETURN_IF_ERROR(AddShares(context, options));
  } else {
    context.Note("The paper's digits are absent; `./symbench fetch mnist` gets them.");
  }
  AddExamples(options, context.section());
  return AddShares(context, {});
}

}  // namespace

Experiment Pix2perTable1() {
  return {.name = "pix2per_table1",
          .title = "PIX2PER's Table 1: the synthetic pretraining images",
          .summary =
              "Mirrored digits, some in perspective, among decoys that are built alike but have no "
              "symmetry.",
          .citation = kPix2perCitation,
          .run = RunPix2perTable1};
}

}  // namespace symbench::benchmark
