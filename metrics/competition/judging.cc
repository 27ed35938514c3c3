#include "metrics/competition/judging.h"

#include <algorithm>

namespace symbench {
namespace {

using Outcome = Judgement::Outcome;

Judgement Claim(const Contest& contest, int detection, const std::vector<bool>& claimed,
                Duplicates duplicates) {
  Judgement judgement{Outcome::kFalseAlarm};
  std::optional<Mismatch> least;
  for (int truth = 0; truth < contest.truths; ++truth) {
    const std::optional<Mismatch> mismatch = contest.match(detection, truth);
    if (!mismatch) continue;
    if (claimed[truth]) {
      if (!least && duplicates == Duplicates::kForgiven) judgement.outcome = Outcome::kNotCounted;
    } else if (!least || *mismatch < *least) {
      least = mismatch;
      judgement = {Outcome::kHit, truth};
    }
  }
  return judgement;
}

}  // namespace

std::vector<Judgement> Judge(const Contest& contest, Duplicates duplicates) {
  std::vector<Judgement> judgements(contest.detections);
  std::vector<bool> claimed(contest.truths);
  std::vector<int> kept;
  for (int detection = 0; detection < contest.detections; ++detection) {
    const Judgement judgement = Claim(contest, detection, claimed, duplicates);
    const bool hit = judgement.outcome == Outcome::kHit;
    const auto displaces = [&](int earlier) {
      const bool both_hit = hit && judgements[earlier].outcome == Outcome::kHit;
      return !both_hit && contest.repeats(detection, earlier);
    };
    if (duplicates == Duplicates::kForgiven && std::ranges::any_of(kept, displaces)) continue;
    kept.push_back(detection);
    judgements[detection] = judgement;
    if (hit) claimed[judgement.truth] = true;
  }
  return judgements;
}

}  // namespace symbench
