#include "detectors/mirror_match/reading.h"

#include <algorithm>
#include <utility>

#include "core/status_macros.h"
#include "detectors/mirror_match/map.h"
#include "detectors/mirror_match/registration.h"
#include "opencv2/core.hpp"

namespace symbench::mirror_match {
namespace {

constexpr size_t kMostRidges = 20;

void AverageWith(const Answer& behind, Answer& answer) {
  const int flip = behind.window.along == answer.window.along ? 1 : -1;
  for (cv::Mat1f Answer::* channel : {&Answer::axis, &Answer::width, &Answer::centre}) {
    cv::Mat1f flipped;
    cv::flip(behind.*channel, flipped, flip);
    answer.*channel = (answer.*channel + flipped) / 2;
  }
}

absl::StatusOr<std::vector<Answer>> Answers(const Look& look, const Head& head,
                                            const Design& design) {
  std::vector<Window> windows = WindowsOf(look.size, design);
  const int upright = design.angles / 2;
  if (design.glances == Glances::kMirrored) {
    windows.insert(windows.end(), {FromBehind(windows[0]), FromBehind(windows[upright])});
  }
  ASSIGN_OR_RETURN(std::vector<Answer> answers, head.Run(look, windows));
  for (int i = design.angles; i < std::ssize(answers); ++i) {
    AverageWith(answers[i], answers[(i - design.angles) * upright]);
  }
  answers.resize(design.angles);
  for (Answer& answer : answers) {
    if (BearingOf(answer.window.along) == Bearing::kOblique) answer.axis -= design.oblique_handicap;
  }
  return answers;
}

}  // namespace

absl::StatusOr<Look> LookAt(const cv::Mat& pixels, const Backbone* backbone) {
  Look look = {WorkingSize(pixels.size()), ComputeCues(pixels)};
  if (backbone != nullptr) {
    ASSIGN_OR_RETURN(look.tokens, backbone->Tokens(pixels));
  }
  return look;
}

absl::StatusOr<Reading> Read(const Look& look, const Head& head, const Design& design) {
  Reading reading = {.size = look.size};
  ASSIGN_OR_RETURN(reading.answers, Answers(look, head, design));
  std::vector<Ridge> ridges;
  for (const Answer& answer : reading.answers) {
    std::ranges::copy(TraceRidges(answer, look.size, design.ridge_cut), std::back_inserter(ridges));
  }
  // Neighbouring windows both see an axis between their angles.
  const double same_rad = std::min(1.2 * kPi / design.angles, Radians(20));
  ridges = Distinct(std::move(ridges), same_rad);
  ridges.resize(std::min(ridges.size(), kMostRidges));
  for (Ridge& ridge : ridges)
    ridge = WithoutBareEnds(look, Register(look, ridge, design.least_agreement));
  reading.ridges = Distinct(std::move(ridges), same_rad);
  return reading;
}

Prediction Predict(const Reading& reading, const Confidence& confidence, const Design& design) {
  Prediction prediction;
  for (const Ridge& ridge : reading.ridges) {
    const Axis axis = {
        .segment = ridge.segment, .score = confidence(ridge), .width_px = ridge.width_px};
    if (axis.score >= design.least_confidence) prediction.axes.push_back(axis);
  }
  SortByScore(prediction);
  prediction.map = DrawMap(reading.answers, prediction.axes, reading.size, design);
  return prediction;
}

}  // namespace symbench::mirror_match
