// What a network is shown in one step of training.

#pragma once

#include "opencv2/core/mat.hpp"

namespace symbench::learning {

// One input with what the network should predict for it, all of one size.
struct Example {
  cv::Mat3f input{};
  cv::Mat1f target{};
  cv::Mat1f weight{};   // WF1's, for Target::kBand; else the target again.
  cv::Mat1f classes{};  // For the class loss; else empty.
};

}  // namespace symbench::learning
