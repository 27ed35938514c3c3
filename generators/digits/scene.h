// PIX2PER's pretraining images: mirrored digits and decoys scattered over a background.
//
// G. Muradás Odriozola, L. Koßmann, T. Tuytelaars and J. Wagemans, "From pixels to perception: A
// benchmark for human-like symmetry detection", Vision Research 245, 2026.
//
// The authors' program rotates, crops and resizes an element in three steps, and its labels can be
// a pixel or two off. We do all three in one warp, which the labels follow exactly.

#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "absl/status/status.h"
#include "core/truth.h"
#include "generators/digits/background.h"
#include "generators/digits/element.h"
#include "generators/digits/glyphs.h"

namespace symbench::generators {

// The paper's Table 1, in the order of ElementType.
inline constexpr std::array<int, kElementTypes> kTable1Weights = {8, 2, 4, 1, 20, 2, 0};

struct DigitOptions {
  int side_px = 224;  // 96 to 1,024. The paper's.
  // How often each type is drawn, 0 to 100; some symmetric type must have a weight. Large elements
  // find a place less often, so the shares in the images differ a little.
  std::array<int, kElementTypes> weights = kTable1Weights;
  int max_shift_px = 20;  // Between two joined digits, 0 to 28. The paper's.
  std::shared_ptr<const Glyphs> glyphs = DrawnGlyphs();
  std::shared_ptr<const Textures> textures{};  // Without them, backgrounds are marbled.
};

// Names the first option that is out of its range.
absl::Status Validate(const DigitOptions& options);

struct PlacedElement {
  ElementType type = ElementType::kSingle;
  cv::Rect box{};            // Inside the image, and clear of every other element's.
  cv::Matx33d homography{};  // From the vertical, unskewed element to the image.
};

struct DigitScene {
  cv::Mat3b pixels{};
  Truth truth{};  // Has at least one axis or centre.
  std::vector<PlacedElement> elements{};
  std::array<int, kElementTypes> drawn{};  // Of each type, whether or not it found a place.
};

// Scene number `index` of an endless stream. It depends on nothing but the arguments, so any
// thread may make any scene. The options must be valid.
DigitScene MakeDigitScene(const DigitOptions& options, uint64_t seed, uint64_t index);

}  // namespace symbench::generators
