// The chance that an axis is right, by a logistic regression fitted on validation images. It is
// what ranks axes, and it means the same in every image.

#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "detectors/mirror_match/ridges.h"

namespace symbench::detectors::mirror_match {

struct LabelledRidge {
  Ridge ridge{};
  bool right = false;
};

class Confidence {
 public:
  // A ridge's own height, which is also what a fit on no data gives.
  Confidence() = default;

  static Confidence Fit(std::span<const LabelledRidge> ridges);

  // The coefficients as text, and back.
  std::string Text() const;
  static absl::StatusOr<Confidence> Parse(std::string_view text);

  double operator()(const Ridge& ridge) const;

  // Of 1, the logit of the height, the logarithms of length and width, the agreement, and being
  // horizontal and oblique.
  static constexpr int kTerms = 7;

 private:
  std::array<double, kTerms> coefficients_ = {0, 1};
};

}  // namespace symbench::detectors::mirror_match
