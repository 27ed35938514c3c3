// The head of mirror_match: a small U-Net that finds the vertical axes of a window.
//
// It reads the agreement of the cues (evidence.h), and makes a second agreement of its own from
// learned features, which include the backbone's where there is one.

#pragma once

#include <span>
#include <vector>

#include "detectors/mirror_match/cues.h"
#include "detectors/mirror_match/recipe.h"
#include "nn/layout.h"

namespace symbench::detectors::mirror_match {

// The names of the mean and the deviation of each of the backbone's channels over the training
// images. They are set before training, and not learned.
inline constexpr const char* kTokenMean = "tokens.mean";
inline constexpr const char* kTokenDeviation = "tokens.deviation";

// The backbone's tokens cut down to what the head uses; undefined without a backbone. It serves
// every window of the image.
nn::Tensor Project(nn::Layers& layers, const Recipe& recipe, const Features& features,
                   at::Device device);

struct View {
  const Features* features = nullptr;
  nn::Tensor projected{};
  Window window{};
};

// For windows of one size, [window, channel, row, column] with the channels of Logits.
nn::Tensor RunHead(nn::Layers& layers, const Recipe& recipe, std::span<const View> views,
                   at::Device device);

nn::Layout LayoutOf(const Recipe& recipe);

}  // namespace symbench::detectors::mirror_match
