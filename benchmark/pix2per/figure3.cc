
#include <algorithm>
#include <cmath>
#include <functional>

#include "absl/strings/str_cat.h"
#include "benchmark/pix2per/experiments.h"
#include "benchmark/pix2per/paper.h"
#include "core/status_macros.h"
#include "datasets/pix2per.h"
#include "runner/result_builders.h"

namespace symbench::benchmark {
namespace {

constexpr double kPublishedAxesPerImage = 6.49;

// In [-47.5, 132.5), so that neither the vertical peak at 0 nor the horizontal one at 90 is cut in
// two.
double DegreesFromVertical(const TrueAxis& axis) {
  return std::fmod(Degrees(Orientation(axis.segment)) + 137.5, 180) - 47.5;
}

bool IsVertical(const TrueAxis& axis) { return std::abs(DegreesFromVertical(axis)) <= 5; }
bool IsHorizontal(const TrueAxis& axis) { return std::abs(DegreesFromVertical(axis) - 90) <= 5; }

using AxisValue = std::function<double(const TrueAxis&)>;

// One sum over all axes divided by another, resampled by image.
Estimate AxisShare(const std::vector<Truth>& truths, const AxisValue& part,
                   const AxisValue& whole) {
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
void AddHistogram(pb::Experiment& section, runner::FigureHead head,
                  const std::vector<double>& values, double first, double step) {
  std::vector<Point> bars;
  for (const double value : values) {
    const size_t bin = std::max(0, cvFloor((value - first) / step + 0.5));
    while (bars.size() <= bin) bars.emplace_back(first + bars.size() * step, 0);
    ++bars[bin].y;
  }
  head.kind = pb::Figure::HISTOGRAM;
  runner::AddSeries(runner::AddFigure(section, head), absl::StrCat("n = ", values.size()), bars);
}

void AddHistograms(pb::Experiment& section, const std::vector<Truth>& truths,
                   const std::vector<double>& counts) {
  std::vector<double> directions;
  std::vector<double> lengths;
  for (const Truth& truth : truths) {
    for (const TrueAxis& axis : truth.axes) {
      directions.push_back(DegreesFromVertical(axis));
      lengths.push_back(Length(axis.segment) / std::hypot(truth.size.width, truth.size.height));
    }
  }
  AddHistogram(section,
               {.name = "orientation",
                .title = "Orientation",
                .caption = "0 is vertical and 90 horizontal.",
                .x_label = "Degrees clockwise from vertical",
                .y_label = "Axes"},
               directions, -45, 5);
  AddHistogram(section,
               {.name = "length",
                .title = "Length",
                .x_label = "Length over the image's diagonal",
                .y_label = "Axes"},
               lengths, 0.025, 0.05);
  AddHistogram(
      section,
      {.name = "count", .title = "Axes in an image", .x_label = "Axes", .y_label = "Images"},
      counts, 0, 1);
}

void AddStatistics(pb::Experiment& section, const std::vector<Truth>& truths,
                   const std::vector<double>& counts) {
  const AxisValue one = [](const TrueAxis&) { return 1; };
  const AxisValue vertical_votes = [](const TrueAxis& axis) {
    return IsVertical(axis) * axis.votes;
  };
  const Estimate per_image = EstimateMean(counts);
  const Estimate vertical = AxisShare(truths, IsVertical, one);
  const bool whole = truths.size() == datasets::kPix2perImages;
  const char* const unpublished = "The boxes of single participants are not published.";

  pb::Table& table =
      runner::AddTable(section, {.name = "statistics",
                                 .title = "The labels",
                                 .caption = "Vertical and horizontal mean within 5 degrees.",
                                 .row_heading = "Statistic",
                                 .columns = {"Value"}});
  const pb::Cell mean = runner::EstimateCell(per_image, 2);
  runner::AddRow(
      table, "Axes in an image",
      {whole ? runner::Checked(mean, kPublishedAxesPerImage, 0.005,
                               "The released files hold fewer axes than the paper reports.")
             : runner::Comparable(mean, kPublishedAxesPerImage,
                                  "Only a part of the 400 images is here.")});
  runner::AddRow(table, "Votes for an axis",
                 {runner::EstimateCell(AxisShare(truths, &TrueAxis::votes, one), 2)});
  runner::AddRow(table, "Share of axes that are vertical", {runner::EstimateCell(vertical)});
  runner::AddRow(table, "Share of votes for vertical axes",
                 {runner::EstimateCell(AxisShare(truths, vertical_votes, &TrueAxis::votes))});
  runner::AddRow(table, "Share of axes that are horizontal",
                 {runner::EstimateCell(AxisShare(truths, IsHorizontal, one))});
  runner::AddRow(table, "Boxes that one participant drew in an image",
                 {runner::NotRun(1.96, unpublished, 2)});
  runner::AddRow(table, "Share of boxes that were outliers",
                 {runner::NotRun(0.2401, unpublished, 4)});
  if (whole)
    runner::AddClaim(section, "Most labelled axes are vertical.", vertical.low > 0.5,
                     runner::Describe(vertical));
}

absl::Status RunPix2perFigure3(Context& context) {
  ASSIGN_OR_RETURN(const datasets::DatasetPtr dataset,
                   datasets::OpenPix2per(*context.DataFolder("pix2per")));
  std::vector<Truth> truths;
  std::vector<double> counts;
  for (int i = 0; i < dataset->size(); ++i) {
    ASSIGN_OR_RETURN(datasets::Sample sample, dataset->Load(i));
    counts.push_back(sample.truth.axes.size());
    truths.push_back(std::move(sample.truth));
  }
  AddStatistics(context.section(), truths, counts);
  AddHistograms(context.section(), truths, counts);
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
          .run = RunPix2perFigure3};
}

}  // namespace symbench::benchmark
