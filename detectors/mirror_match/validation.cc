#include "detectors/mirror_match/validation.h"

#include <algorithm>

#include "core/statistics.h"
#include "core/status_macros.h"
#include "learning/validation.h"

namespace symbench::detectors::mirror_match {
namespace {

std::vector<const TrainingSample*> SamplesOf(const TrainingSet& training_set,
                                             const std::vector<int>& images) {
  std::vector<const TrainingSample*> samples;
  for (const int index : images) {
    const ImageSamples& image = training_set.images.at(index);
    samples.insert(samples.end(), {&image.as_labelled, &image.disc});
  }
  for (size_t i = 0; i < training_set.scenes.size(); i += kScenesPerValidation)
    samples.push_back(&training_set.scenes[i]);
  return samples;
}

}  // namespace

absl::StatusOr<double> QuickWf1(const Head& head, const Recipe& recipe,
                                const TrainingSet& training_set, const std::vector<int>& images) {
  std::vector<Prediction> predictions;
  std::vector<Truth> truths;
  for (const int index : images) {
    const TrainingSample& sample = training_set.images.at(index).as_labelled;
    ASSIGN_OR_RETURN(const Decoding decoding, Decode(FeaturesOf(sample), head, recipe));
    predictions.push_back(Predict(decoding, {}, recipe));
    truths.push_back(sample.truth);
  }
  return learning::ValidationWf1(predictions, truths);
}

absl::StatusOr<Validation> Validate(const Head& head, const Recipe& recipe,
                                    const TrainingSet& training_set,
                                    const std::vector<int>& images) {
  const std::vector<const TrainingSample*> samples = SamplesOf(training_set, images);
  std::vector<Decoding> decodings;
  std::vector<LabelledRidge> labelled;
  for (const TrainingSample* sample : samples) {
    ASSIGN_OR_RETURN(decodings.emplace_back(), Decode(FeaturesOf(*sample), head, recipe));
    for (const Ridge& ridge : decodings.back().ridges)
      labelled.push_back({ridge, learning::MatchesTruth(ridge.segment, sample->truth)});
  }
  Validation validation = {.confidence = Confidence::Fit(labelled)};

  std::vector<Prediction> predictions;
  std::vector<Truth> truths;
  std::map<std::string, std::vector<double>> outcomes;
  for (size_t i = 0; i < samples.size(); ++i) {
    const Truth& truth = samples[i]->truth;
    const Origin origin = samples[i]->origin;
    const Prediction prediction = Predict(decodings[i], validation.confidence, recipe);
    if (!truth.axes.empty()) {
      const char* name = origin == Origin::kAsLabelled ? "top_axis"
                         : origin == Origin::kRotated  ? "top_axis_turned"
                                                       : "top_axis_scenes";
      outcomes[name].push_back(!prediction.axes.empty() &&
                               learning::MatchesTruth(prediction.axes[0].segment, truth));
    } else if (origin == Origin::kGenerated) {
      outcomes["no_axis_scenes"].push_back(prediction.axes.empty());
    }
    if (origin != Origin::kAsLabelled) continue;
    predictions.push_back(prediction);
    truths.push_back(truth);
  }
  for (const auto& [name, values] : outcomes) validation.scores[name] = Mean(values);
  ASSIGN_OR_RETURN(validation.calibration, learning::Calibrate(predictions, truths));
  for (Prediction& prediction : predictions) prediction.calibration = validation.calibration;
  ASSIGN_OR_RETURN(validation.scores["wf1"], learning::ValidationWf1(predictions, truths));
  ASSIGN_OR_RETURN(validation.scores["wf1_segments"],
                   learning::ValidationSegmentWf1(predictions, truths));
  ASSIGN_OR_RETURN(validation.scores["dilation_f1"],
                   learning::ValidationDilationF1(predictions, truths, Symmetry::kReflection));
  return validation;
}

}  // namespace symbench::detectors::mirror_match
