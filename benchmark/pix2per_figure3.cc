#include "benchmark/pix2per_figure3.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "absl/strings/str_cat.h"
#include "benchmark/findings.h"
#include "benchmark/pix2per_paper.h"
#include "core/status_macros.h"
#include "datasets/pix2per.h"

namespace symbench {
namespace {

constexpr double kPublishedAxesPerImage = 6.49;

// In [-47.5, 132.5), so that neither the upright peak at 0 nor the level one at 90 is cut in two.
double DegreesFromUpright(const TrueAxis& axis) {
  return std::fmod(Degrees(Orientation(axis.segment)) + 137.5, 180) - 47.5;
}

bool IsUpright(const TrueAxis& axis) { return std::abs(DegreesFromUpright(axis)) <= 5; }
bool IsLevel(const TrueAxis& axis) { return std::abs(DegreesFromUpright(axis) - 90) <= 5; }

using AxisValue = std::function<double(const TrueAxis&)>;

// One sum over all axes divided by another, resampled by image.
Estimate Share(const std::vector<Truth>& truths, const AxisValue& part, const AxisValue& whole) {
  std::vector<Point> sums(truths.size());
  for (size_t i = 0; i < truths.size(); ++i) {
    for (const TrueAxis& axis : truths[i].axes) sums[i] += Point(part(axis), whole(axis));
  }
  return Bootstrap(static_cast<int>(truths.size()), [&](std::span<const int> images) {
    Point total;
    for (const int image : images) total += sums[image];
    return total.y > 0 ? total.x / total.y : kUndefined;
  });
}

// Bins are centred on first, first + step, and so on, as far as the values reach.
void AddHistogram(pb::Experiment& findings, FigureHead head, const std::vector<double>& values,
                  double first, double step) {
  std::vector<Point> bars;
  for (const double value : values) {
    const size_t bin = std::max(0, cvFloor((value - first) / step + 0.5));
    while (bars.size() <= bin) bars.emplace_back(first + bars.size() * step, 0);
    ++bars[bin].y;
  }
  head.kind = pb::Figure::HISTOGRAM;
  AddSeries(AddFigure(findings, head), absl::StrCat("n = ", values.size()), bars);
}

void AddHistograms(pb::Experiment& findings, const std::vector<Truth>& truths,
                   const std::vector<double>& counts) {
  std::vector<double> directions;
  std::vector<double> lengths;
  for (const Truth& truth : truths) {
    for (const TrueAxis& axis : truth.axes) {
      directions.push_back(DegreesFromUpright(axis));
      lengths.push_back(Length(axis.segment) / std::hypot(truth.size.width, truth.size.height));
    }
  }
  AddHistogram(findings,
               {.name = "orientation",
                .title = "Orientation",
                .caption = "0 is upright and 90 level.",
                .x_label = "Degrees clockwise from upright",
                .y_label = "Axes"},
               directions, -45, 5);
  AddHistogram(findings,
               {.name = "length",
                .title = "Length",
                .x_label = "Length over the image's diagonal",
                .y_label = "Axes"},
               lengths, 0.025, 0.05);
  AddHistogram(
      findings,
      {.name = "count", .title = "Axes in an image", .x_label = "Axes", .y_label = "Images"},
      counts, 0, 1);
}

void AddStatistics(pb::Experiment& findings, const std::vector<Truth>& truths,
                   const std::vector<double>& counts) {
  const AxisValue one = [](const TrueAxis&) { return 1; };
  const AxisValue upright_votes = [](const TrueAxis& axis) { return IsUpright(axis) * axis.votes; };
  const Estimate per_image = EstimateMean(counts);
  const Estimate upright = Share(truths, IsUpright, one);
  const bool whole = truths.size() == kPix2perImages;
  const char* const unpublished = "The boxes of single participants are not published.";

  pb::Table& table = AddTable(findings, {.name = "statistics",
                                         .title = "The labels",
                                         .caption = "Upright and level mean within 5 degrees.",
                                         .row_heading = "Statistic",
                                         .columns = {"Value"}});
  const pb::Cell mean = EstimateCell(per_image, 2);
  AddRow(
      table, "Axes in an image",
      {whole ? Checked(mean, kPublishedAxesPerImage, 0.005,
                       "The released files hold fewer axes than the paper reports.")
             : Comparable(mean, kPublishedAxesPerImage, "Only a part of the 400 images is here.")});
  AddRow(table, "Votes for an axis", {EstimateCell(Share(truths, &TrueAxis::votes, one), 2)});
  AddRow(table, "Share of axes that are upright", {EstimateCell(upright)});
  AddRow(table, "Share of votes for upright axes",
         {EstimateCell(Share(truths, upright_votes, &TrueAxis::votes))});
  AddRow(table, "Share of axes that are level", {EstimateCell(Share(truths, IsLevel, one))});
  AddRow(table, "Boxes that one participant drew in an image", {NotRun(1.96, unpublished, 2)});
  AddRow(table, "Share of boxes that were outliers", {NotRun(0.2401, unpublished, 4)});
  if (whole)
    AddClaim(findings, "Most labelled axes are upright.", upright.low > 0.5, Describe(upright));
}

absl::Status Run(Workbench& bench) {
  ASSIGN_OR_RETURN(const DatasetPtr dataset, OpenPix2per(*bench.DataFolder("pix2per")));
  std::vector<Truth> truths;
  std::vector<double> counts;
  for (int i = 0; i < dataset->size(); ++i) {
    ASSIGN_OR_RETURN(Sample sample, dataset->Load(i));
    counts.push_back(sample.truth.axes.size());
    truths.push_back(std::move(sample.truth));
  }
  AddStatistics(bench.findings(), truths, counts);
  AddHistograms(bench.findings(), truths, counts);
  return absl::OkStatus();
}

}  // namespace

Experiment Pix2perFigure3() {
  return {.name = "pix2per_figure3",
          .title = "PIX2PER, Figure 3: the axes that people drew",
          .summary =
              "The orientation, length and number of the labelled axes, from the released files.",
          .citation = kPix2perCitation,
          .needs = {Pix2perNeed()},
          .run = Run};
}

}  // namespace symbench
