// Local mirror axes by cutting an image along its best axes and searching the pieces, and centres
// of rotation from pairs of axes (Ponse et al. 2021; see options.h). It suits ornaments, where an
// image has many symmetries or none.

#pragma once

#include <string>
#include <string_view>

#include "detectors/detector.h"
#include "detectors/recursive_wavelet/forest.h"
#include "detectors/recursive_wavelet/options.h"

namespace symbench::detectors::recursive_wavelet {

// How the detector named by the setting `base` is found.
struct DetectorLookup {
  absl::StatusOr<const DetectorEntry*> (*find)(std::string_view name) = nullptr;
  std::string (*version)(const DetectorInfo&) = nullptr;
};

// Its settings, with the default first:
//
//   mode      checked, repaired or faithful
//   rotation  forest or rule
//   base      WaveletSym, or the name of any detector of axes. Its scores are then divided by its
//             best on the whole image, so that the thresholds mean something.
//   weights   the shipped forest, or a file from `symbench train-forest`
DetectorEntry RecursiveWaveletEntry(const DetectorLookup& lookup);

// One is trained on checked axes, and the other serves both unchecked modes.
absl::StatusOr<Forest> ShippedForest(Mode mode);

// An unknown name is an error that gives the known ones.
absl::StatusOr<Mode> ParseMode(std::string_view name);

}  // namespace symbench::detectors::recursive_wavelet
