// Which of the symmetries that passed the pixel check are worth an entry in a catalogue.

#pragma once

#include "core/prediction.h"

namespace symbench::detectors::pixel_check {

// Whether the axis points at the centre, and reaches it or lies about its circle.
bool PassesThrough(const Segment& axis, const Centre& centre);

// `checked` is sorted by score, as PixelCheck gives it. Left out are:
//
//   axes and centres under 0.3 of the score of the best of either, and plain circles under 0.4;
//   axes through a centre that score under 0.75 of it, which only follow its round outline;
//   axes through a plain circle, which has any number, within 70 degrees of a better one.
//
// A centre whose evenly spaced mirrors number a multiple of its order takes that number as its
// order: mirrors forgive a slightly squashed square where a quarter turn does not.
Prediction Prune(const Prediction& checked);

}  // namespace symbench::detectors::pixel_check
