// From the boxes of single participants to the regions that they agree on, by DBSCAN, as in
// PIX2PER (Muradás Odriozola et al., 2026).
//
// A box is six numbers in [-1, 1]: its centre relative to the image, its width and length
// relative to the image's longer side, and the cosine and sine of twice its axis's angle, so
// that a half turn changes nothing. The paper gives no radius and no rule for a cluster's box; ours
// is the medoid.

#pragma once

#include <span>
#include <vector>

#include "core/truth.h"
#include "datasets/boxes.h"

namespace symbench::datasets {

struct ConsensusOptions {
  // Boxes this near are neighbours. Alone, 0.2 is a tenth of the image in place or in size, or
  // 6 degrees.
  double radius = 0.2;
  int min_boxes = 3;  // Within the radius of a core box, itself included. The paper's value.
};

struct Cluster {
  TrueAxis region{};          // The medoid, with a vote for each box.
  std::vector<int> raters{};  // Of each box, sorted.
};

// The clusters by falling votes; boxes in none are outliers. A box at the edge of two clusters
// joins that of its nearest core box. The order of drawings and boxes never matters.
std::vector<Cluster> FindConsensus(std::span<const Drawing> drawings, cv::Size size,
                                   const ConsensusOptions& options = {});

Truth TruthOf(const std::vector<Cluster>& clusters, cv::Size size);

}  // namespace symbench::datasets
