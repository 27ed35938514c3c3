#include "generators/digits/glyphs.h"

#include <string_view>

#include "core/geometry.h"
#include "opencv2/imgproc.hpp"

namespace symbench::generators {
namespace {

constexpr int kDrawnGlyphs = 2000;

// The way of the pen through each digit, as "xy" points of a 10 x 10 grid.
constexpr std::array<std::string_view, kDigitClasses> kPenPaths = {
    "50 11 07 49 88 92 40",    "32 60 60 55 49",          "12 40 91 55 09 09 58 99",
    "11 50 92 34 34 96 69 08", "40 06 06 96 96 72 72 69", "90 20 20 14 14 94 89 08",
    "70 22 08 59 97 64 16",    "01 90 90 54 39",          "81 40 02 55 98 49 07 54 81",
    "82 50 01 15 83 81 86 59",
};

// Chaikin's corner cutting, which keeps the ends. A point given twice stays a corner.
std::vector<Point> Smooth(const std::vector<Point>& path) {
  std::vector<Point> smooth = {path.front()};
  for (size_t i = 1; i < path.size(); ++i) {
    smooth.push_back(0.75 * path[i - 1] + 0.25 * path[i]);
    smooth.push_back(0.25 * path[i - 1] + 0.75 * path[i]);
  }
  smooth.push_back(path.back());
  return smooth;
}

// Like MNIST's digits, it is about 20 pixels tall and lies in the middle.
cv::Mat1b DrawGlyph(int digit, Random& random) {
  constexpr int kOversampling = 4;
  constexpr int kSide = kGlyphSidePx * kOversampling;
  const double width = random.Uniform(1.2, 1.9);
  const double slant = random.Normal(-0.2, 0.35);
  std::vector<Point> path;
  for (size_t i = 0; i < kPenPaths[digit].size(); i += 3) {
    const double x = kPenPaths[digit][i] - '0' + random.Normal(-4.5, 0.5);
    const double y = kPenPaths[digit][i + 1] - '0' + random.Normal(-4.5, 0.4);
    path.push_back(Point(width * x + slant * y, 2.0 * y) * kOversampling + Point(kSide, kSide) / 2);
  }
  path = Smooth(Smooth(path));

  cv::Mat1b glyph = cv::Mat1b::zeros(kSide, kSide);
  cv::polylines(glyph, std::vector<cv::Point>(path.begin(), path.end()), false, 255,
                random.Integer(7, 13));
  cv::resize(glyph, glyph, {kGlyphSidePx, kGlyphSidePx}, 0, 0, cv::INTER_AREA);
  return glyph;
}

}  // namespace

void Glyphs::Add(int digit, const cv::Mat1b& glyph) {
  by_digit_[digit].push_back(size());
  digits_.push_back(digit);
  glyphs_.push_back(glyph);
}

int Glyphs::AnyLike(int index, Random& random) const {
  const std::vector<int>& alike = by_digit_[digits_[index]];
  return alike[random.Integer(0, static_cast<int>(alike.size()) - 1)];
}

std::shared_ptr<const Glyphs> DrawnGlyphs() {
  static const std::shared_ptr<const Glyphs> kGlyphs = [] {
    auto glyphs = std::make_shared<Glyphs>();
    for (int i = 0; i < kDrawnGlyphs; ++i) {
      Random random(0, "drawn glyph", i);
      glyphs->Add(i % kDigitClasses, DrawGlyph(i % kDigitClasses, random));
    }
    return glyphs;
  }();
  return kGlyphs;
}

}  // namespace symbench::generators
