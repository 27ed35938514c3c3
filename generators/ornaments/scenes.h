// Images of ornaments with exact truth for mirror axes and rotation centres.

#pragma once

#include <array>
#include <functional>
#include <string_view>

#include "core/random.h"
#include "core/truth.h"
#include "opencv2/core/mat.hpp"

namespace symbench::generators {

enum class OrnamentKind {
  kDihedral,   // A rosette of order 2 to 8 with mirrors.
  kCyclic,     // One without.
  kSeveral,    // Two to four smaller rosettes of either kind.
  kFrieze,     // Any of the 7 groups.
  kWallpaper,  // Any of the 17.
  kCrossing,   // Two mirrored panels whose axes cross where there is no centre.
  kNone,       // No symmetry.
};

// In the order of the kinds.
inline constexpr std::array<std::string_view, 7> kOrnamentKindNames = {
    "dihedral", "cyclic", "several", "frieze", "wallpaper", "crossing", "none"};

struct OrnamentScene {
  cv::Mat3b image{};
  Truth truth{};
};

// Gives a fresh image, of about this size, to cut ornaments from or to lay them on.
using MaterialSource = std::function<cv::Mat3b(cv::Size, Random&)>;

// An image whose longer side is 512 pixels. Half of the grounds are material too.
OrnamentScene MakeOrnamentScene(OrnamentKind kind, const MaterialSource& material, Random random);

}  // namespace symbench::generators
