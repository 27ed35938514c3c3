#include "human_studies/semantic/vision.h"

#include <opencv2/ximgproc/segmentation.hpp>
#include <utility>

#include "ATen/ops/empty.h"
#include "ATen/ops/from_blob.h"
#include "ATen/ops/linear.h"
#include "c10/core/GradMode.h"
#include "learning/torch_bridge.h"
#include "nn/detr.h"
#include "nn/eager.h"
#include "nn/folded.h"
#include "nn/stored_weights.h"

namespace symbench::human_studies::semantic {
namespace {

using nn::Tensor;

// RGB, by ImageNet's mean and deviation.
nn::Tensor Normalised(std::span<const cv::Mat3b> images) {
  const cv::Vec3f mean(0.485F, 0.456F, 0.406F);
  const cv::Vec3f deviation(0.229F, 0.224F, 0.225F);
  const nn::Tensor batch = at::empty({std::ssize(images), images[0].rows, images[0].cols, 3});
  auto* value = batch.mutable_data_ptr<float>();
  for (const cv::Mat3b& image : images) {
    for (const cv::Vec3b& pixel : image) {
      for (int c = 0; c < 3; ++c) *value++ = (pixel[2 - c] / 255.0F - mean[c]) / deviation[c];
    }
  }
  return batch.permute({0, 3, 1, 2});
}

cv::Mat1f Rows(const nn::Tensor& tensor) {
  const nn::Tensor values = tensor.dim() == 4 ? tensor.permute({0, 2, 3, 1}) : tensor;
  cv::Mat1f rows(static_cast<int>(tensor.size(0)), static_cast<int>(tensor[0].numel()));
  at::from_blob(rows.data, values.sizes()).copy_(values);
  return rows;
}

nn::Network NetworkOf(const nn::ResNet& resnet) {
  return [resnet](nn::Layers& layers, const nn::Tensor& x) {
    return nn::RunResNet(layers, resnet, x);
  };
}

// Passes everything on, and keeps the output of the first convolution.
class StemTap : public nn::Layers {
 public:
  explicit StemTap(nn::Layers& layers) : layers_(layers) {}

  const nn::Tensor& stem() const { return stem_; }

  nn::Tensor Get(const std::string& name, const nn::Parameter& parameter) override {
    return layers_.Get(name, parameter);
  }

 private:
  nn::Tensor Apply(const nn::Tensor& x, const nn::Conv& conv, const nn::Tensor& shortcut) override {
    nn::Tensor y = layers_.Convolve(x, conv, shortcut);
    if (!stem_.defined()) stem_ = y;
    return y;
  }

  nn::Layers& layers_;
  nn::Tensor stem_;
};

// Crops are small and many, so that reading the kernels costs more than using them. LibTorch's
// convolution reads them once for a whole batch, and the folded network once for each image.
class Classifier : public PretrainedNetwork {
 public:
  explicit Classifier(const nn::NamedTensors& offered)
      : network_(NetworkOf(nn::ResNet18())),
        layout_(nn::LayoutOf(network_)),
        weights_(nn::MatchWeights(layout_, offered)) {
    for (auto& [name, tensor] : weights_) {
      if (tensor.dim() == 4) tensor = tensor.contiguous(at::MemoryFormat::ChannelsLast);
    }
    for (const char* name : {"fc.weight", "fc.bias"}) weights_[name] = offered.at(name).clone();
  }

  std::vector<cv::Mat1f> Run(std::span<const cv::Mat3b> images) const override {
    const learning::ThreadLimit limit(1);
    const c10::NoGradGuard no_gradients;
    nn::EagerLayers layers(layout_, weights_);
    StemTap tap(layers);
    const std::vector<nn::Tensor> stages = network_(tap, Normalised(images));
    std::vector<cv::Mat1f> outputs = {Rows(tap.stem())};
    for (const nn::Tensor& stage : stages) outputs.push_back(Rows(stage));
    const nn::Tensor logits =
        at::linear(stages.back().mean({2, 3}), weights_.at("fc.weight"), weights_.at("fc.bias"));
    outputs.push_back(Rows(logits.softmax(1)));
    return outputs;
  }

 private:
  nn::Network network_;
  nn::Layout layout_;
  nn::NamedTensors weights_;
};

nn::FoldedNetwork Folded(const nn::Network& network, const nn::NamedTensors& offered) {
  const nn::Layout layout = nn::LayoutOf(network);
  return {network, layout, nn::MatchWeights(layout, offered)};
}

class ObjectDetector : public PretrainedNetwork {
 public:
  explicit ObjectDetector(const nn::TensorFile& file)
      : storage_(file.storage),
        weights_(nn::ViewTensors(file)),
        backbone_(Folded(NetworkOf(nn::DetrBackbone()), weights_)) {}

  std::vector<cv::Mat1f> Run(std::span<const cv::Mat3b> images) const override {
    const learning::ThreadLimit limit(1);
    const c10::NoGradGuard no_gradients;
    const nn::DetrOutput found = nn::RunDetr(weights_, backbone_.Run(Normalised(images)).back());
    return {Rows(found.probabilities), Rows(found.boxes)};
  }

 private:
  std::shared_ptr<const void> storage_;
  nn::NamedTensors weights_;
  nn::FoldedNetwork backbone_;
};

class TorchVision : public Vision {
 public:
  std::unique_ptr<PretrainedNetwork> ResNet18(const nn::TensorFile& weights) const override {
    const learning::ThreadLimit limit(1);
    return std::make_unique<Classifier>(nn::ViewTensors(weights));
  }

  std::unique_ptr<PretrainedNetwork> Detr(const nn::TensorFile& weights) const override {
    const learning::ThreadLimit limit(1);
    return std::make_unique<ObjectDetector>(weights);
  }

  std::vector<cv::Rect> SelectiveSearch(const cv::Mat3b& image) const override {
    const auto search = cv::ximgproc::segmentation::createSelectiveSearchSegmentation();
    search->setBaseImage(image);
    search->switchToSelectiveSearchFast();
    std::vector<cv::Rect> boxes;
    search->process(boxes);
    return boxes;
  }
};

}  // namespace

extern "C" const Vision* SymbenchVision() {
  static const TorchVision implementation;
  return &implementation;
}

}  // namespace symbench::human_studies::semantic
