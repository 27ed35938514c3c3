// All that the semantic model asks of LibTorch and of OpenCV's selective search. The code behind it
// is in the plugin (platform/plugin.h). Failures are exceptions.

#pragma once

#include <memory>
#include <opencv2/core.hpp>
#include <span>
#include <vector>

#include "nn/tensor_file.h"

namespace symbench::human_studies::semantic {

// May be run from several threads at once.
class PretrainedNetwork {
 public:
  virtual ~PretrainedNetwork() = default;

  // The images are 8-bit BGR, all of one size.
  virtual std::vector<cv::Mat1f> Run(std::span<const cv::Mat3b> images) const = 0;
};

class Vision {
 public:
  virtual ~Vision() = default;

  // Its outputs have a row for each image: the flattened maps of the stem and of the four stages,
  // then the probabilities of ImageNet's classes.
  virtual std::unique_ptr<PretrainedNetwork> ResNet18(const nn::TensorFile& weights) const = 0;

  // It takes one image, and its two outputs are those of nn/detr.h.
  virtual std::unique_ptr<PretrainedNetwork> Detr(const nn::TensorFile& weights) const = 0;

  // Uijlings et al. (2013), in OpenCV's fast mode. The order of the boxes is random.
  virtual std::vector<cv::Rect> SelectiveSearch(const cv::Mat3b& image) const = 0;
};

}  // namespace symbench::human_studies::semantic
