// Labelled pairs of axes from any data set with centres, and a forest grown on them.

#pragma once

#include <string>
#include <vector>

#include "datasets/dataset.h"
#include "detectors/recursive_wavelet/forest.h"
#include "detectors/recursive_wavelet/stages.h"

namespace symbench::detectors::recursive_wavelet {

// A fixed sample of at most 300 of the pairs that the forest would be asked about, crossing or
// not. A pair marks a centre if its axes cross at 15 degrees or more, at a true centre by the
// usual limit.
//
// The paper adds 720 rotated copies of each pair that does, and none of the others. That teaches a
// classifier that oblique axes mean a centre, so we add `rotations` copies of every pair.
std::vector<LabelledPair> LabelPairs(const Reflections& reflections, const Truth& truth,
                                     int rotations);

// Grows the paper's forest on the whole set. Its metadata hold the recipe and the images' hashes.
absl::StatusOr<Forest> TrainForest(const datasets::Dataset& dataset, Mode mode, int jobs);

}  // namespace symbench::detectors::recursive_wavelet
