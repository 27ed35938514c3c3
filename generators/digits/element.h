// The elements of a digit scene (Muradás Odriozola et al. 2026, Table 1): digits joined with their
// mirror images, and decoys that are joined in the same way but have no symmetry.

#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "core/geometry.h"
#include "core/random.h"
#include "generators/digits/glyphs.h"
#include "opencv2/core/mat.hpp"

namespace symbench::generators {

enum class ElementType {
  kSingle,           // A digit and its mirror image: one axis.
  kDouble,           // A single and its mirror image: two axes.
  kSkewedSingle,     // The same two, seen in perspective.
  kSkewedDouble,     //
  kReflectionDecoy,  // Two unrelated digits.
  kRotationDecoy,    // 3 to 10 samples of one digit, rotated about one point.
  kRotation,         // One sample so rotated: a centre. In the authors' program, not in Table 1.
};

inline constexpr int kElementTypes = 7;

inline constexpr std::array<std::string_view, kElementTypes> kElementNames = {
    "single",           "double",         "skewed_single", "skewed_double",
    "reflection_decoy", "rotation_decoy", "rotation"};

// An element in its own frame, before it is rotated, resized and placed.
struct Element {
  ElementType type = ElementType::kSingle;
  cv::Mat3b pixels{};  // Black is empty. Cropped to what is not.
  std::vector<Segment> axes{};
  std::vector<Centre> centres{};
  cv::Matx33d skew = cv::Matx33d::eye();  // From the unskewed element's pixels to these.
};

// Two joined digits lie up to `max_shift_px` apart. An element whose brightest value is under 32
// is drawn again.
Element MakeElement(ElementType type, const Glyphs& glyphs, int max_shift_px, Random& random);

}  // namespace symbench::generators
