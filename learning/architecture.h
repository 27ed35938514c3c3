// Which network, and how large. The defaults are the published sizes.

#pragma once

#include <string>

#include "core/symmetry.h"

namespace symbench::learning {

// A pretrained network that training leaves as it is. Its weights are not stored with the rest.
enum class Frozen {
  kNone,
  kResNet50,  // ImageNet's, up to its third stage: a cell is 16 pixels.
  kVgg16,     // ImageNet's, dilated as in DeepLab: 8 pixels.
  kDinov2,    // The first 9 blocks of DINOv2-small, as in mirror_match: 14 pixels.
};

struct Architecture {
  std::string network = "unet";
  Symmetry symmetry = Symmetry::kReflection;  // What its map shows: axes or centres.
  int width = 64;        // Channels of the first stage. Each later stage doubles them,
  int max_width = 1024;  // up to this.
  int max_blocks = 23;   // In one stage of a ResNet.
  int head_width = 256;  // Of the atrous pyramid and the decoder; VGG's head has four times this.
  int atrous_rate = 12;  // The pyramid's dilations are 1, 2 and 3 times this; VGG's 1/2 to 2 times.
  int polar_radius = 2;  // PMCNet's minimum radius, in cells.
  double dropout = 1;    // A factor on the published probabilities.
  Frozen frozen = Frozen::kNone;  // It takes the place of the network's own backbone.
  int decoder_scale = 1;          // DeepLab's decoder works on a grid this many times as fine.
  int patch_px = 1;  // The U-Net's first level has a cell for each square of this side.
};

}  // namespace symbench::learning
