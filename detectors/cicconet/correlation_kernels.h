// The inner loops of the patch search, on the best vector instructions that the CPU has. Sums are
// of integers, so every CPU gives the same answer.

#pragma once

#include <array>
#include <cstdint>

#include "opencv2/core/mat.hpp"

namespace symbench::detectors::cicconet {

// How many patches are searched for at once.
inline constexpr int kBatch = 16;

// How many columns beyond its last window a searched image must have in memory.
inline constexpr int kSpareColumns = 8;

// An image with samples up to 255, and what is known of each square window by its top left corner.
struct Windows {
  cv::Mat1s image{};
  int side = 0;  // Even, and at most 180 so that sums fit 32 bits.
  cv::Mat1f sums{};
  cv::Mat1f inverse_norms{};  // Of the window less its mean; 0 for a flat one.
};

// The sum of products of two squares, each given by its image and its top left corner.
int32_t Dot(const cv::Mat1s& first, cv::Point first_corner, const cv::Mat1s& second,
            cv::Point second_corner, int side);

// For each patch, the corner of the window with which it correlates best; the first on a tie.
std::array<cv::Point, kBatch> BestWindows(const Windows& windows,
                                          const std::array<cv::Mat1s, kBatch>& patches);

}  // namespace symbench::detectors::cicconet
