// The Gaussian scale space of SIFT.

#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "opencv2/core/mat.hpp"

namespace symbench::detectors::loy {

inline constexpr int kLevelsPerOctave = 3;
// So many numbers after the end of each row of a level may be read, and are finite.
inline constexpr int kRowSlack = 16;

// The blur of a level, in samples of its octave.
inline double SigmaOfLevel(double level) { return 1.6 * std::exp2(level / kLevelsPerOctave); }

struct Octave {
  double spacing_px = 1;  // Sample (x, y) lies at pixel (x, y) * spacing_px.
  std::array<cv::Mat1f, kLevelsPerOctave + 3> levels{};  // In grey levels, 0 to 255.
};

// The first octave is the image doubled bilinearly, taken to be blurred by half a pixel already.
// Each next one is every second sample of level 3. None has a side under 12 samples. Borders
// are mirrored.
std::vector<Octave> BuildScaleSpace(const cv::Mat1b& grey);

}  // namespace symbench::detectors::loy
