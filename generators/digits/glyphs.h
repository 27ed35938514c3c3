// The 28x28 figures that digit scenes are built from: MNIST's, or strokes that we draw ourselves.

#pragma once

#include <array>
#include <memory>
#include <vector>

#include "core/random.h"
#include "opencv2/core/mat.hpp"

namespace symbench::generators {

inline constexpr int kGlyphSidePx = 28;
inline constexpr int kDigitClasses = 10;

// White on black. It must hold at least one glyph before any is picked.
class Glyphs {
 public:
  void Add(int digit, const cv::Mat1b& glyph);

  int size() const { return static_cast<int>(glyphs_.size()); }
  const cv::Mat1b& operator[](int index) const { return glyphs_[index]; }

  // The index of any glyph, and of any that shows the same digit as the glyph at `index`.
  int Any(Random& random) const { return random.Integer(0, size() - 1); }
  int AnyLike(int index, Random& random) const;

 private:
  std::vector<cv::Mat1b> glyphs_;
  std::vector<int> digits_;
  std::array<std::vector<int>, kDigitClasses> by_digit_;
};

// 2,000 pen strokes in the shapes of the ten digits, each bent and slanted at random. They stand
// in for MNIST where it is absent, and are the same on every call.
std::shared_ptr<const Glyphs> DrawnGlyphs();

}  // namespace symbench::generators
