// The door to the heavy libraries of the semantic model: LibTorch, and OpenCV's selective search.
//
// Like the neural detectors' engine, the code behind it is a shared library that is built into the
// program as a file and opened on first use. Failures are exceptions.

#pragma once

#include <memory>
#include <opencv2/core.hpp>
#include <span>
#include <vector>

#include "nn/tensor_file.h"

namespace symbench {

// May be run from several threads at once.
class PretrainedNetwork {
 public:
  virtual ~PretrainedNetwork() = default;

  // The pictures are 8-bit BGR, all of one size.
  virtual std::vector<cv::Mat1f> Run(std::span<const cv::Mat3b> pictures) const = 0;
};

class Vision {
 public:
  virtual ~Vision() = default;

  // Its outputs have a row for each picture: the flattened maps of the stem and of the four stages,
  // then the probabilities of ImageNet's classes.
  virtual std::unique_ptr<PretrainedNetwork> ResNet18(const nn::TensorFile& weights) const = 0;

  // It takes one picture, and its two outputs are those of nn/detr.h.
  virtual std::unique_ptr<PretrainedNetwork> Detr(const nn::TensorFile& weights) const = 0;

  // Uijlings et al. (2013), in OpenCV's fast mode. The order of the boxes is random.
  virtual std::vector<cv::Rect> SelectiveSearch(const cv::Mat3b& picture) const = 0;
};

}  // namespace symbench

// The shared library's one entry point.
extern "C" const symbench::Vision* SymbenchVision();
