// The head of mirror_match: a small U-Net that finds the upright axes of a window.
//
// It reads the agreement of the cues (evidence.h), and makes a second agreement of its own from
// learned features, which include the backbone's where there is one.

#pragma once

#include <span>
#include <vector>

#include "detectors/mirror_match/cues.h"
#include "detectors/mirror_match/design.h"
#include "nn/layout.h"

namespace symbench::mirror_match {

// The names of the mean and the deviation of each of the backbone's channels over the training
// pictures. They are set before training, and not learned.
inline constexpr const char* kTokenMean = "tokens.mean";
inline constexpr const char* kTokenDeviation = "tokens.deviation";

// The backbone's tokens cut down to what the head uses; undefined without a backbone. It serves
// every window of the picture.
nn::Tensor Project(nn::Layers& layers, const Design& design, const Look& look, at::Device device);

struct Glance {
  const Look* look = nullptr;
  nn::Tensor projected{};
  Window window{};
};

// For windows of one size, [window, channel, row, column] with the channels of an Answer.
nn::Tensor RunHead(nn::Layers& layers, const Design& design, std::span<const Glance> glances,
                   at::Device device);

nn::Layout LayoutOf(const Design& design);

}  // namespace symbench::mirror_match
