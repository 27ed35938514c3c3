#include "core/signature.h"

#include <algorithm>
#include <cmath>
#include "absl/strings/str_split.h"
#include "opencv2/imgproc.hpp"

namespace symbench {
namespace {

constexpr int kFrequencies = 16;
constexpr int kMaxLevel = 7;
constexpr std::string_view kLevelDigits = "0123456789abcde";

// See docs/training.md for the likeness of copies, and of different images.
constexpr double kMinLikeness = 0.92;

cv::Mat1f GreyThumbnail(cv::Mat pixels) {
  constexpr int kSidePx = 64;
  // 256 samples for each pixel of the thumbnail are enough, and a large image has far more.
  const cv::Size sampled(std::min(pixels.cols, 16 * kSidePx), std::min(pixels.rows, 16 * kSidePx));
  if (pixels.total() > size_t{4} * sampled.area())
    cv::resize(pixels, pixels, sampled, 0, 0, cv::INTER_LINEAR);
  if (pixels.channels() == 3) cv::cvtColor(pixels, pixels, cv::COLOR_BGR2GRAY);
  const bool small = std::min(pixels.cols, pixels.rows) < kSidePx;
  cv::Mat thumbnail;
  cv::resize(pixels, thumbnail, {kSidePx, kSidePx}, 0, 0,
             small ? cv::INTER_LINEAR : cv::INTER_AREA);
  return thumbnail;
}

}  // namespace

Signature SignatureOf(const cv::Mat& pixels) {
  cv::Mat1f spectrum;
  cv::dct(GreyThumbnail(pixels), spectrum);
  cv::Mat1f low = spectrum({0, 0, kFrequencies, kFrequencies}).clone();
  for (int v = 0; v < kFrequencies; ++v) {
    for (int u = 0; u < kFrequencies; ++u) low(v, u) *= static_cast<float>(std::hypot(u, v));
  }
  // Rounding to 8 bits alone gives a root mean square of about 3.
  constexpr double kMinRms = 5;
  constexpr double kStepInRms = 0.4;
  const double rms = cv::norm(low) / kFrequencies;
  Signature signature{};
  if (rms < kMinRms) return signature;
  std::ranges::transform(low, signature.begin(), [&](float value) {
    return std::clamp(cvRound(value / (kStepInRms * rms)), -kMaxLevel, kMaxLevel);
  });
  return signature;
}

double Likeness(const Signature& first, const Signature& second) {
  // Mirroring negates the odd horizontal frequencies.
  int even = 0;
  int odd = 0;
  int first_squares = 0;
  int second_squares = 0;
  for (size_t i = 0; i < first.size(); i += 2) {
    even += first[i] * second[i];
    odd += first[i + 1] * second[i + 1];
    first_squares += first[i] * first[i] + first[i + 1] * first[i + 1];
    second_squares += second[i] * second[i] + second[i + 1] * second[i + 1];
  }
  return (even + std::abs(odd)) / std::sqrt(std::max(1.0, 1.0 * first_squares * second_squares));
}

bool IsCopyOfAny(const Signature& image, std::span<const Signature> others) {
  return std::ranges::any_of(
      others, [&](const Signature& other) { return Likeness(image, other) >= kMinLikeness; });
}

void BlankCommonSignatures(std::vector<Signature>& signatures) {
  constexpr int kMinOthers = 3;
  constexpr size_t kMaxCompared = 2000;
  const std::vector<Signature> all = signatures;
  const size_t stride = 1 + all.size() / kMaxCompared;
  for (size_t i = 0; i < all.size(); ++i) {
    if (all[i] == Signature{}) continue;
    int others = 0;
    for (size_t j = 0; j < all.size(); j += stride)
      others += j != i && Likeness(all[i], all[j]) >= kMinLikeness ? 1 : 0;
    if (others >= kMinOthers) signatures[i] = {};
  }
}

std::string SignaturesText(std::span<const Signature> signatures) {
  std::string text;
  for (const Signature& signature : signatures) {
    if (!text.empty()) text += ' ';
    for (const int8_t level : signature) text += kLevelDigits[level + kMaxLevel];
  }
  return text;
}

std::optional<std::vector<Signature>> ParseSignatures(std::string_view text) {
  std::vector<Signature> signatures;
  for (const std::string_view word : absl::StrSplit(text, ' ', absl::SkipEmpty())) {
    Signature& signature = signatures.emplace_back();
    if (word.size() != signature.size()) return std::nullopt;
    for (size_t i = 0; i < word.size(); ++i) {
      const int digit = word[i] >= 'a' ? word[i] - 'a' + 10 : word[i] - '0';
      if (digit < 0 || digit > 2 * kMaxLevel) return std::nullopt;
      signature[i] = static_cast<int8_t>(digit - kMaxLevel);
    }
  }
  return signatures;
}

}  // namespace symbench
