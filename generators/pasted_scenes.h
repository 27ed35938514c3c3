// Mirrored cut-outs of photographs, paint, noise or plain colour, pasted at any angle into scenes.
// They teach a network what exact symmetry and its absence look like.

#pragma once

#include "core/random.h"
#include "generators/ornaments/scenes.h"

namespace symbench::generators {

enum class PastedKind {
  kCutOuts,  // One to three cut-outs, each slightly bent and unevenly lit.
  kWhole,    // A whole image and its mirror image.
  kShapes,   // Plain polygons, stars, rectangles and ellipses, with every axis and centre.
  kNothing,  // Paint, noise or a bare ground.
};

// An image whose longer side is 512 pixels. Its axes carry their widths. Any symmetry that the
// material has of its own is not labelled, and kNothing never uses `material`.
OrnamentScene MakePastedScene(PastedKind kind, const MaterialSource& material, Random random);

}  // namespace symbench::generators
