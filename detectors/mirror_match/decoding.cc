#include "detectors/mirror_match/decoding.h"

#include <algorithm>
#include <utility>

#include "core/status_macros.h"
#include "detectors/mirror_match/map.h"
#include "detectors/mirror_match/registration.h"
#include "opencv2/core.hpp"

namespace symbench::detectors::mirror_match {
namespace {

constexpr size_t kMaxRidges = 20;

void AverageWith(const Logits& of_flipped, Logits& logits) {
  const int flip = of_flipped.window.along == logits.window.along ? 1 : -1;
  for (cv::Mat1f Logits::* channel : {&Logits::axis, &Logits::width, &Logits::centre}) {
    cv::Mat1f flipped;
    cv::flip(of_flipped.*channel, flipped, flip);
    logits.*channel = (logits.*channel + flipped) / 2;
  }
}

absl::StatusOr<std::vector<Logits>> LogitsOfWindows(const Features& features, const Head& head,
                                                    const Recipe& recipe) {
  std::vector<Window> windows = WindowsOf(features.size, recipe);
  const int vertical = recipe.angles / 2;
  if (recipe.views == Views::kMirrored) {
    windows.insert(windows.end(), {Flipped(windows[0]), Flipped(windows[vertical])});
  }
  ASSIGN_OR_RETURN(std::vector<Logits> all_logits, head.Run(features, windows));
  for (int i = recipe.angles; i < std::ssize(all_logits); ++i) {
    AverageWith(all_logits[i], all_logits[(i - recipe.angles) * vertical]);
  }
  all_logits.resize(recipe.angles);
  for (Logits& logits : all_logits) {
    if (AxisDirectionOf(logits.window.along) == AxisDirection::kOblique)
      logits.axis -= recipe.oblique_penalty;
  }
  return all_logits;
}

}  // namespace

absl::StatusOr<Features> ComputeFeatures(const cv::Mat& pixels, const Backbone* backbone) {
  Features features = {WorkingSize(pixels.size()), ComputeCues(pixels)};
  if (backbone != nullptr) {
    ASSIGN_OR_RETURN(features.tokens, backbone->Tokens(pixels));
  }
  return features;
}

absl::StatusOr<Decoding> Decode(const Features& features, const Head& head, const Recipe& recipe) {
  Decoding decoding = {.size = features.size};
  ASSIGN_OR_RETURN(decoding.all_logits, LogitsOfWindows(features, head, recipe));
  std::vector<Ridge> ridges;
  for (const Logits& logits : decoding.all_logits) {
    std::ranges::copy(TraceRidges(logits, features.size, recipe.ridge_cut),
                      std::back_inserter(ridges));
  }
  // Neighbouring windows both see an axis between their angles.
  const double same_rad = std::min(1.2 * kPi / recipe.angles, Radians(20));
  ridges = Distinct(std::move(ridges), same_rad);
  ridges.resize(std::min(ridges.size(), kMaxRidges));
  for (Ridge& ridge : ridges)
    ridge = TrimFeaturelessEnds(features, Register(features, ridge, recipe.min_agreement));
  decoding.ridges = Distinct(std::move(ridges), same_rad);
  return decoding;
}

Prediction Predict(const Decoding& decoding, const Confidence& confidence, const Recipe& recipe) {
  Prediction prediction;
  for (const Ridge& ridge : decoding.ridges) {
    const Axis axis = {
        .segment = ridge.segment, .score = confidence(ridge), .width_px = ridge.width_px};
    if (axis.score >= recipe.min_confidence) prediction.axes.push_back(axis);
  }
  SortByScore(prediction);
  prediction.map = DrawMap(decoding.all_logits, prediction.axes, decoding.size, recipe);
  return prediction;
}

}  // namespace symbench::detectors::mirror_match
