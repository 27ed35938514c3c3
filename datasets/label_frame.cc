#include "datasets/label_frame.h"

#include <algorithm>
#include "absl/strings/str_format.h"
#include "core/status_macros.h"

namespace symbench::datasets {
namespace {

// Negative if it has no label.
double MaxCoordinate(const Truth& truth) {
  double max = -1;
  const auto add = [&](Point point) {
    max = std::max({max, std::abs(point.x), std::abs(point.y)});
  };
  for (const TrueAxis& axis : truth.axes) {
    add(axis.segment.a);
    add(axis.segment.b);
  }
  for (const Centre& centre : truth.centres) add(centre.position);
  return max;
}

}  // namespace

absl::Status CheckStatedSize(cv::Size stated, cv::Size size, const std::filesystem::path& labels,
                             const std::filesystem::path& image) {
  if (stated.empty() || stated == size) return absl::OkStatus();
  const bool transposed = stated == cv::Size(size.height, size.width);
  return absl::InvalidArgumentError(
      absl::StrFormat("%s is for an image of %dx%d, but %s is %dx%d. %s", labels.string(),
                      stated.width, stated.height, image.string(), size.width, size.height,
                      transposed ? "Was it labelled without its EXIF orientation? Coordinates are "
                                   "those of the image as a viewer shows it"
                                 : "Was a resized copy labelled?"));
}

absl::Status CheckLabelsAreInPixels(const std::vector<Truth>& truths,
                                    const std::vector<Item>& items,
                                    const std::filesystem::path& labels) {
  // A label may run a little past the border.
  constexpr double kMaxShare = 1.1;
  double max = -1;
  for (const Truth& truth : truths) max = std::max(max, MaxCoordinate(truth));
  if (max <= 0 || max > 100 * kMaxShare) return absl::OkStatus();

  int min_side_px = std::numeric_limits<int>::max();
  int labelled = 0;
  for (size_t i = 0; i < truths.size(); ++i) {
    if (MaxCoordinate(truths[i]) < 0) continue;
    if (max > kMaxShare && !truths[i].size.empty()) return absl::OkStatus();
    ASSIGN_OR_RETURN(const io::Image image, io::Image::Read(items[i].path));
    min_side_px = std::min({min_side_px, image.size().width, image.size().height});
    ++labelled;
  }
  if (max <= kMaxShare && min_side_px >= 8) {
    return absl::InvalidArgumentError(
        labels.string() +
        ": all coordinates are within [0, 1], so they look like shares of the image's sides. "
        "Multiply x by its width and y by its height");
  }
  // By chance, a label may lie in the top left sixteenth of one image, but not in the top left
  // quarter of five.
  if (min_side_px < (labelled < 5 ? 400 : 200)) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrFormat("%s: all coordinates are within about [0, 100] in images of at least %d "
                      "pixels a side, so they look like percentages. Convert them to pixels; or if "
                      "they are pixels, add the columns image_width and image_height",
                      labels.string(), min_side_px));
}

}  // namespace symbench::datasets
