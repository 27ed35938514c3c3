// The smoothed table in which pairs of keypoints vote, for axes and for centres alike.

#pragma once

#include <optional>
#include <vector>

#include "opencv2/core/mat.hpp"

namespace symbench::detectors::loy {

// What lies above a table's first row and below its last.
enum class Seam {
  kNone,
  // The other end with its columns reversed, as when rows are the angles of a half turn and
  // columns are signed distances.
  kReversed,
};

struct Peak {
  cv::Point cell{};
  double score = 0;
};

class VoteTable {
 public:
  VoteTable(cv::Size size, Seam seam) : sums_(size, 0.0F), seam_(seam) {}

  // Spreads a vote by a Gaussian of 11 x 11 taps, sigma 2.5 and sum 1.
  void Add(cv::Point cell, double weight);

  // Takes the highest cell, clears 10 cells each way round it, and repeats while the highest left
  // exceeds both half the first and what `min_votes` coincident votes of weight 1 would give.
  // Ties go in row order.
  std::vector<Peak> Peaks(double min_votes) const;

 private:
  // The cell of the table that this one stands for, if any.
  std::optional<cv::Point> Inside(cv::Point cell) const;

  cv::Mat1f sums_;  // With the kernel's middle tap at 1, so that coincident votes add exactly.
  Seam seam_;
};

}  // namespace symbench::detectors::loy
