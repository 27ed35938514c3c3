#include "generators/digits/element.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "generators/digits/tint.h"
#include "generators/digits/warp.h"
#include "opencv2/core.hpp"
#include "opencv2/imgproc.hpp"

namespace symbench::generators {
namespace {

constexpr int kMinBrightness = 32;
constexpr int kRosetteSidePx = 78;

// What a sum over 255 becomes. The authors wrap on purpose, for more varied colours.
enum class Overflow { kSaturate, kWrap };

Point CanvasMiddle(const cv::Mat& pixels) { return Frame(pixels.size()).br() / 2; }

void AddTo(cv::Mat3b sum, const cv::Mat3b& part, Overflow overflow) {
  const int maximum = overflow == Overflow::kSaturate ? 255 : 2 * 255;
  const int bytes = 3 * sum.cols;
  for (int y = 0; y < sum.rows; ++y) {
    const uint8_t* const in = part.ptr(y);
    uint8_t* const out = sum.ptr(y);
    for (int i = 0; i < bytes; ++i) out[i] = std::min(out[i] + in[i], maximum);
  }
}

// Two images of one size added together, the second `shift_px` to the right of the first.
cv::Mat3b Join(const cv::Mat3b& first, const cv::Mat3b& second, int shift_px, Overflow overflow) {
  cv::Mat3b joined = cv::Mat3b::zeros(first.rows, first.cols + std::abs(shift_px));
  AddTo(joined({{std::max(0, -shift_px), 0}, first.size()}), first, overflow);
  AddTo(joined({{std::max(0, shift_px), 0}, second.size()}), second, overflow);
  return joined;
}

cv::Mat3b JoinWithMirrorImage(const cv::Mat3b& half, int shift_px, Overflow overflow) {
  cv::Mat3b mirrored;
  cv::flip(half, mirrored, 1);
  return Join(half, mirrored, shift_px, overflow);
}

// Adds `pixels`, rotated about `pivot`, with the pivot in the middle of the canvas.
void AddRotated(const cv::Mat3b& pixels, Point pivot, double angle_deg, const cv::Mat3b& canvas) {
  const Point rotation = Direction(Radians(angle_deg));
  const cv::Matx33d about_origin(rotation.x, -rotation.y, 0, rotation.y, rotation.x, 0, 0, 0, 1);
  AddWarped(pixels, Translation(CanvasMiddle(canvas)) * about_origin * Translation(-pivot), canvas);
}

cv::Mat3b SpunDigit(const Glyphs& glyphs, Random& random) {
  const cv::Mat1b& glyph = glyphs[glyphs.Any(random)];
  const cv::Mat3b tinted = Tinted(glyph, RandomTint(random));
  cv::Mat3b spun = cv::Mat3b::zeros(glyph.size());
  AddRotated(tinted, CanvasMiddle(glyph), random.Integer(0, 359), spun);
  return spun;
}

void Transform(Element& element, const cv::Matx33d& homography) {
  for (Segment& axis : element.axes) {
    axis = {Project(homography, axis.a), Project(homography, axis.b)};
  }
  for (Centre& centre : element.centres) centre.position = Project(homography, centre.position);
}

// Crops the element to its non-black pixels, and returns the move that this makes.
cv::Matx33d Crop(Element& element) {
  const cv::Rect bytes = cv::boundingRect(element.pixels.reshape(1));
  const cv::Rect box(cv::Point(bytes.x / 3, bytes.y),
                     cv::Point((bytes.br().x + 2) / 3, bytes.br().y));
  const cv::Matx33d move = Translation(-box.tl());
  element.pixels = element.pixels(box);
  Transform(element, move);
  return move;
}

Element DigitRosette(ElementType type, const Glyphs& glyphs, Random& random) {
  const int order = random.Integer(3, 10);
  const int first = glyphs.Any(random);
  const Tint tint = RandomTint(random);
  const cv::Point pivot{random.Integer(0, kGlyphSidePx - 1), random.Integer(0, kGlyphSidePx - 1)};
  Element element{.type = type, .pixels = cv::Mat3b::zeros(kRosetteSidePx, kRosetteSidePx)};
  for (int i = 0; i < order; ++i) {
    const int sample = type == ElementType::kRotation ? first : glyphs.AnyLike(first, random);
    AddRotated(Tinted(glyphs[sample], tint), pivot, 360.0 * i / order, element.pixels);
  }
  if (type == ElementType::kRotation) element.centres = {{CanvasMiddle(element.pixels), 0, order}};
  Crop(element);
  for (Centre& centre : element.centres) {
    centre.radius_px = std::max(element.pixels.cols, element.pixels.rows) / 2.0;
  }
  return element;
}

Element Pair(ElementType type, const Glyphs& glyphs, int max_shift_px, Random& random) {
  const Overflow overflow = random.Chance(0.5) ? Overflow::kWrap : Overflow::kSaturate;
  const auto shift = [&] { return random.Integer(-max_shift_px, max_shift_px); };
  const cv::Mat3b digit = SpunDigit(glyphs, random);
  Element element{.type = type};
  if (type == ElementType::kReflectionDecoy) {
    const cv::Mat3b other = SpunDigit(glyphs, random);
    element.pixels = Join(digit, other, shift(), overflow);
    Crop(element);
    return element;
  }

  const bool twice = type == ElementType::kDouble || type == ElementType::kSkewedDouble;
  element.pixels = JoinWithMirrorImage(digit, shift(), overflow);
  if (twice) element.pixels = JoinWithMirrorImage(element.pixels.t(), shift(), overflow);
  Crop(element);
  const Point far = Frame(element.pixels.size()).br();
  element.axes = {{{far.x / 2, 0}, {far.x / 2, far.y}}};
  if (twice) element.axes.push_back({{0, far.y / 2}, {far.x, far.y / 2}});
  return element;
}

// The paper asks for a trapezoid and gives no ranges. We shorten one side of the box to between
// 0.5 and 0.9, and shear as the authors' program does, by moving two corners inward.
cv::Matx33d RandomSkew(cv::Size size, Random& random) {
  const float right = size.width - 0.5F;
  const float bottom = size.height - 0.5F;
  const std::array<cv::Point2f, 4> box = {
      {{-0.5, -0.5}, {right, -0.5}, {right, bottom}, {-0.5, bottom}}};
  std::array<cv::Point2f, 4> moved = box;
  const int side = random.Integer(0, 3);
  const int next = (side + 1) % 4;
  const cv::Point2f inset = (box[next] - box[side]) * ((1 - random.Uniform(0.5, 0.9)) / 2);
  moved[side] += inset;
  moved[next] -= inset;
  const cv::Point2f shear =
      Point{random.Uniform(0, 0.3) * size.width, random.Uniform(0, 0.3) * size.height} / 2;
  moved[0] += shear;
  moved[2] -= shear;
  return cv::getPerspectiveTransform(box.data(), moved.data());
}

void Skew(Element& element, Random& random) {
  // With a black margin, closing cannot stick to the canvas's edge.
  constexpr int kMargin = 3;
  const cv::Size size = element.pixels.size();
  const cv::Matx33d skew = Translation({kMargin, kMargin}) * RandomSkew(size, random);
  cv::Mat3b warped;
  cv::warpPerspective(element.pixels, warped, skew, size + cv::Size(kMargin, kMargin) * 2);
  cv::morphologyEx(warped, warped, cv::MORPH_CLOSE, cv::Mat());
  element.pixels = warped;
  Transform(element, skew);
  element.skew = Crop(element) * skew;
}

bool IsVisible(const Element& element) {
  return !element.pixels.empty() && cv::norm(element.pixels, cv::NORM_INF) >= kMinBrightness;
}

}  // namespace

Element MakeElement(ElementType type, const Glyphs& glyphs, int max_shift_px, Random& random) {
  const bool round = type == ElementType::kRotation || type == ElementType::kRotationDecoy;
  const bool skewed = type == ElementType::kSkewedSingle || type == ElementType::kSkewedDouble;
  while (true) {
    Element element =
        round ? DigitRosette(type, glyphs, random) : Pair(type, glyphs, max_shift_px, random);
    if (skewed && IsVisible(element)) Skew(element, random);
    if (IsVisible(element)) return element;
  }
}

}  // namespace symbench::generators
