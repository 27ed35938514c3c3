// Labelled pairs of axes from any data set with centres, and a forest grown on them.

#pragma once

#include <string>
#include <vector>

#include "datasets/dataset.h"
#include "detectors/recursive_wavelet/forest.h"
#include "detectors/recursive_wavelet/stages.h"

namespace symbench::recursive_wavelet {

// A fixed sample of at most 300 of the pairs that the forest would be asked about, crossing or
// not. A pair marks a centre if its axes cross at 15 degrees or more, at a true centre by the
// usual limit.
//
// The paper adds 720 turned copies of each pair that does, and none of the others. That teaches a
// classifier that oblique axes mean a centre, so we add `turns` copies of every pair.
std::vector<LabelledPair> LabelPairs(const Reflections& reflections, const Truth& truth, int turns);

// Grows the paper's forest on the whole set. Its metadata hold the recipe and the pictures' hashes.
absl::StatusOr<Forest> TrainForest(const Dataset& dataset, Mode mode, int jobs);

// Whether the forest was trained on the picture with this hash.
bool HasSeen(const Forest& forest, const std::string& hash);

}  // namespace symbench::recursive_wavelet
