#include "detectors/mirror_match/trainer.h"

#include <array>
#include <numeric>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "detectors/mirror_match/load_engine.h"
#include "detectors/mirror_match/trained.h"
#include "detectors/mirror_match/validation.h"
#include "io/hash.h"
#include "nn/safetensors.h"

namespace symbench::mirror_match {
namespace {

// The lessons that a fold may train on, by origin.
using Pools = std::array<std::vector<const Lesson*>, kOrigins>;

Pools PoolsOf(const Syllabus& syllabus, const Split& split) {
  Pools pools;
  const auto add = [&](const Lesson& lesson) {
    pools[static_cast<int>(lesson.origin)].push_back(&lesson);
  };
  for (const int index : split.training) {
    add(syllabus.pictures.at(index).as_labelled);
    for (const Lesson& copy : syllabus.pictures.at(index).copies) add(copy);
  }
  for (size_t i = 0; i < syllabus.scenes.size(); ++i) {
    if (i % kScenesPerValidation != 0) add(syllabus.scenes[i]);
  }
  return pools;
}

// It depends only on the design and the step.
std::vector<Example> Batch(const Pools& pools, const Design& design, int step) {
  const std::array<double, kOrigins> shares = {0, design.turned_share, design.cropped_share,
                                               design.scene_share};
  std::vector<Example> examples(design.batch);
  for (int i = 0; i < design.batch; ++i) {
    Random random(design.schedule.seed, "example", int64_t{step} * design.batch + i);
    int origin = kOrigins - 1;
    for (double left = random.Uniform(); origin > 0 && left >= shares[origin];)
      left -= shares[origin--];
    const std::vector<const Lesson*>& pool = pools[pools[origin].empty() ? 0 : origin];
    examples[i] =
        DrawExample(*pool[random.Integer(0, static_cast<int>(pool.size()) - 1)], design, random);
  }
  return examples;
}

cv::Mat1f TokenSample(const std::vector<const Lesson*>& lessons) {
  constexpr int kStride = 13;
  cv::Mat sample;
  for (const Lesson* lesson : lessons) {
    const cv::Mat& tokens = lesson->tokens;
    for (int i = 0; i < tokens.size().area(); i += kStride)
      sample.push_back(tokens.reshape(1, tokens.size().area()).row(i));
  }
  return sample;
}

}  // namespace

absl::StatusOr<FoldOutcome> TrainFold(const FoldRequest& request, const Syllabus& syllabus) {
  const auto& [design, fold, split, output, device] = request;
  const std::string run = Sha256Of({DesignText(design), split.digest, syllabus.scene_digest});
  ASSIGN_OR_RETURN(const std::optional<Weights> finished, ReadEarlier(output.path, run));
  if (finished) {
    ASSIGN_OR_RETURN(const Trained trained, TrainedOf(*finished));
    return FoldOutcome{trained.lineage};
  }

  ASSIGN_OR_RETURN(const Engine* engine, LoadEngine());
  const Pools pools = PoolsOf(syllabus, split);
  HeadJob job = {
      .design = design,
      .device = device,
      .token_sample = TokenSample(pools[0]),
      .batch = [&](int step) { return Batch(pools, design, step); },
      .validate =
          [&](const Head& head) { return QuickWf1(head, design, syllabus, split.validation); }};
  ASSIGN_OR_RETURN(
      const TrainedWeights result,
      RunWithCheckpoints(output, run, design.schedule.steps, [&](const Resumption& resumption) {
        job.resumption = resumption;
        return engine->Train(job);
      }));

  // What is recorded is measured on the weights as they are stored, in float16.
  ASSIGN_OR_RETURN(nn::TensorFile file, nn::ParseSafetensors(result.safetensors));
  ASSIGN_OR_RETURN(const auto head, engine->LoadHead(design, file));
  ASSIGN_OR_RETURN(const Validation validation,
                   Validate(*head, design, syllabus, split.validation));
  Lineage lineage = {.fold = fold,
                     .calibration = validation.calibration,
                     .notes = {{kRunKey, run},
                               {"training_images", absl::StrCat(split.training.size())},
                               {"validation_images", absl::StrCat(split.validation.size())}}};
  for (const std::string& hash : split.hashes) lineage.seen.insert(ShortHash(hash));
  for (const auto& [name, score] : validation.scores)
    lineage.notes["validation_" + name] = absl::StrCat(score);
  file.metadata = MetadataOf(Trained{design, validation.confidence, lineage});
  RETURN_IF_ERROR(FinishRun(output.path, file));
  return FoldOutcome{lineage, result.history};
}

}  // namespace symbench::mirror_match
