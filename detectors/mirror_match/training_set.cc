#include "detectors/mirror_match/training_set.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/hash.h"
#include "core/status_macros.h"
#include "detectors/mirror_match/backbone.h"
#include "detectors/mirror_match/decoding.h"
#include "learning/generated_data.h"
#include "learning/views.h"
#include "nn/safetensors.h"
#include "platform/file.h"

namespace symbench::detectors::mirror_match {
namespace {

// A backbone that keeps its tokens in a folder, as float16.
class CachingBackbone : public Backbone {
 public:
  CachingBackbone(const Recipe& recipe, Device device, std::filesystem::path folder)
      : recipe_(recipe), device_(device), folder_(std::move(folder)) {}

  absl::StatusOr<cv::Mat> Tokens(const cv::Mat& pixels) const override {
    const std::filesystem::path path =
        folder_ / absl::StrCat(recipe_.blocks, "_", recipe_.tokens, "_", io::Image(pixels).Hash(),
                               ".safetensors");
    if (std::error_code ignored; !std::filesystem::exists(path, ignored))
      RETURN_IF_ERROR(Compute(pixels, path));
    ASSIGN_OR_RETURN(const std::string bytes, platform::ReadFile(path));
    absl::StatusOr<nn::TensorFile> file = nn::ParseSafetensors(bytes);
    const nn::StoredTensor stored = file.ok() ? file->tensors["tokens"] : nn::StoredTensor();
    if (stored.type != "F16" || stored.shape.size() != 3 || stored.bytes.empty() ||
        stored.shape[2] > CV_CN_MAX) {
      return absl::DataLossError(path.string() + " is damaged. Remove it");
    }
    cv::Mat tokens(static_cast<int>(stored.shape[0]), static_cast<int>(stored.shape[1]),
                   CV_16FC(stored.shape[2]));
    std::memcpy(tokens.data, stored.bytes.data(), stored.bytes.size());
    return tokens;
  }

 private:
  absl::Status Compute(const cv::Mat& pixels, const std::filesystem::path& path) const {
    ASSIGN_OR_RETURN(const Backbone* backbone, LoadBackbone(recipe_, device_));
    ASSIGN_OR_RETURN(cv::Mat tokens, backbone->Tokens(pixels));
    tokens.convertTo(tokens, CV_16F);
    const nn::StoredTensor stored = {"F16",
                                     {tokens.rows, tokens.cols, tokens.channels()},
                                     {tokens.ptr<char>(), tokens.total() * tokens.elemSize()}};
    return platform::WriteFile(path, nn::SerialiseSafetensors({.tensors = {{"tokens", stored}}}));
  }

  Recipe recipe_;
  Device device_;
  std::filesystem::path folder_;
};

absl::StatusOr<TrainingSample> Preprocess(Origin origin, const datasets::Sample& sample,
                                          const Backbone* backbone) {
  ASSIGN_OR_RETURN(const cv::Mat pixels, sample.image.Pixels());
  ASSIGN_OR_RETURN(const Features features, ComputeFeatures(pixels, backbone));
  return MakeTrainingSample(origin, features, sample.truth);
}

absl::StatusOr<ImageSamples> PreprocessImage(const TrainingSetRequest& request, int index,
                                             const Backbone* backbone) {
  ASSIGN_OR_RETURN(datasets::Sample sample, request.dataset->Load(index));
  const std::string hash = sample.image.Hash();
  RETURN_IF_ERROR(sample.image.KeepPixels());
  ImageSamples samples;
  ASSIGN_OR_RETURN(samples.as_labelled, Preprocess(Origin::kAsLabelled, sample, backbone));
  if (request.validation.contains(index)) {
    ASSIGN_OR_RETURN(const datasets::Sample disc, learning::ValidationDisc(request.dataset, index));
    ASSIGN_OR_RETURN(samples.disc, Preprocess(Origin::kRotated, disc, backbone));
  }
  for (int copy = 0; request.training.contains(index) && copy < request.recipe.copies; ++copy) {
    Random random(learning::kTrainingDataSeed, hash, copy);
    const bool rotated = copy % 2 == 0;
    ASSIGN_OR_RETURN(const datasets::Sample view,
                     (rotated ? learning::RotatedView : learning::CroppedView)(sample, random));
    ASSIGN_OR_RETURN(samples.copies.emplace_back(),
                     Preprocess(rotated ? Origin::kRotated : Origin::kCropped, view, backbone));
  }
  return samples;
}

}  // namespace

absl::StatusOr<TrainingSet> PrepareTrainingSet(const TrainingSetRequest& request) {
  const CachingBackbone caching(request.recipe, request.device, request.token_folder);
  const Backbone* backbone = request.recipe.blocks > 0 ? &caching : nullptr;
  ASSIGN_OR_RETURN(const learning::SceneMixture mixture,
                   learning::OpenSceneMixture(request.photos));
  std::vector<int> indices;
  std::ranges::set_union(request.training, request.validation, std::back_inserter(indices));
  TrainingSet training_set = {.scenes = std::vector<TrainingSample>(request.recipe.scenes)};
  for (const int index : indices) training_set.images[index];
  std::vector<std::string> hashes(request.recipe.scenes);
  const int images = static_cast<int>(indices.size());
  RETURN_IF_ERROR(request.for_each(images + request.recipe.scenes, [&](int i) -> absl::Status {
    if (i < images) {
      ASSIGN_OR_RETURN(training_set.images.at(indices[i]),
                       PreprocessImage(request, indices[i], backbone));
      return absl::OkStatus();
    }
    ASSIGN_OR_RETURN(const datasets::Sample scene, mixture(i - images));
    hashes[i - images] = scene.image.Hash();
    ASSIGN_OR_RETURN(training_set.scenes[i - images],
                     Preprocess(Origin::kGenerated, scene, backbone));
    return absl::OkStatus();
  }));
  for (const std::string& hash : hashes)
    training_set.scene_digest = Sha256Of({training_set.scene_digest, hash});
  return training_set;
}

}  // namespace symbench::detectors::mirror_match
