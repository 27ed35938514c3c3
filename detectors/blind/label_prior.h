// The blind baseline that knows where labels tend to be: one fixed mask, stretched over each
// image. A detector that does not beat it has shown nothing about seeing symmetry.
//
// For an image of a data set, the mask is learned from the labels of that set's other folds.
// Where there are none, as in plain `detect`, it is learned from generated mirrored scenes.

#pragma once

#include "detectors/detector.h"

namespace symbench::detectors::blind {

DetectorEntry LabelPriorEntry();

}  // namespace symbench::detectors::blind
