#include "detectors/mirror_match/confidence.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "Eigen/Cholesky"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"

namespace symbench::detectors::mirror_match {
namespace {

using Terms = Eigen::Matrix<double, Confidence::kTerms, 1>;
using Square = Eigen::Matrix<double, Confidence::kTerms, Confidence::kTerms>;

// Each term is centred on a usual value and scaled to vary by about 1, as the prior assumes.
constexpr double kUsualExtentPx = 128;
constexpr double kUsualAgreement = 0.4;
constexpr double kAgreementScale = 4;

constexpr int kNewtonSteps = 60;

Terms TermsOf(const Ridge& ridge) {
  const double height = std::clamp(ridge.height, 1e-4, 1 - 1e-4);
  const AxisDirection axis_direction = AxisDirectionOf(ridge.segment.b - ridge.segment.a);
  return {1.0,
          std::log(height / (1 - height)),
          std::log(Length(ridge.segment) / kUsualExtentPx),
          std::log(ridge.width_px / kUsualExtentPx),
          kAgreementScale * (ridge.agreement - kUsualAgreement),
          axis_direction == AxisDirection::kHorizontal ? 1.0 : 0.0,
          axis_direction == AxisDirection::kOblique ? 1.0 : 0.0};
}

double Chance(const Terms& coefficients, const Terms& terms) {
  return 1 / (1 + std::exp(-coefficients.dot(terms)));
}

}  // namespace

Confidence Confidence::Fit(std::span<const LabelledRidge> ridges) {
  // Newton's method in damped steps, with a normal prior of deviation 1 about the default.
  Confidence fitted;
  const Terms prior(fitted.coefficients_.data());
  Eigen::Map<Terms> coefficients(fitted.coefficients_.data());
  for (int step = 0; step < kNewtonSteps; ++step) {
    Terms slope = coefficients - prior;
    Square curvature = Square::Identity();
    for (const auto& [ridge, right] : ridges) {
      const Terms terms = TermsOf(ridge);
      const double chance = Chance(coefficients, terms);
      slope += (chance - (right ? 1 : 0)) * terms;
      curvature += chance * (1 - chance) * terms * terms.transpose();
    }
    const Terms change = curvature.llt().solve(slope);
    coefficients -= change / std::max(1.0, 2 * change.norm());
  }
  return fitted;
}

std::string Confidence::Text() const { return absl::StrJoin(coefficients_, " "); }

absl::StatusOr<Confidence> Confidence::Parse(std::string_view text) {
  const std::vector<std::string_view> words = absl::StrSplit(text, ' ');
  Confidence parsed;
  for (size_t i = 0; i < kTerms; ++i) {
    double& value = parsed.coefficients_[i];
    if (words.size() == kTerms && absl::SimpleAtod(words[i], &value) && std::abs(value) < 1e6)
      continue;
    return absl::InvalidArgumentError(
        absl::StrCat("its confidence is '", text, "', but must be ", kTerms, " numbers"));
  }
  return parsed;
}

double Confidence::operator()(const Ridge& ridge) const {
  return Chance(Terms(coefficients_.data()), TermsOf(ridge));
}

}  // namespace symbench::detectors::mirror_match
