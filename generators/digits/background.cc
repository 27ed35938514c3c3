#include "generators/digits/background.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "absl/strings/str_cat.h"
#include "core/geometry.h"
#include "core/prediction.h"
#include "core/status_macros.h"
#include "datasets/image_files.h"
#include "generators/digits/tint.h"
#include "io/image.h"
#include "opencv2/core.hpp"
#include "opencv2/imgproc.hpp"

namespace symbench::generators {
namespace {

constexpr double kMaxBrightness = 0.8;

absl::StatusOr<cv::Mat3b> ReadTexture(const std::filesystem::path& path) {
  ASSIGN_OR_RETURN(const io::Image image, io::Image::Read(path));
  ASSIGN_OR_RETURN(const cv::Mat pixels, image.Pixels());
  const int side = std::min(pixels.cols, pixels.rows);
  const cv::Rect square((pixels.cols - side) / 2, (pixels.rows - side) / 2, side, side);
  cv::Mat texture = Reduce(pixels(square), kTextureSidePx).clone();
  if (texture.channels() == 1) cv::cvtColor(texture, texture, cv::COLOR_GRAY2BGR);
  return cv::Mat3b(texture);
}

// Uniform bytes. The side is rounded up so that each row takes whole random words.
cv::Mat1b SmoothNoise(int side_px, Random& random) {
  cv::Mat1b noise(side_px, (side_px + 7) / 8 * 8);
  std::generate_n(noise.ptr<uint64_t>(), noise.total() / 8, [&] { return random.Bits(); });
  return noise;
}

// The sum over s = 2^octaves, ..., 2, 1 of (s / 2^octaves) N(y / s, x / s) / 2, with N one field of
// noise, interpolated bilinearly. Each octave's grid holds the coarser ones, so the sum is built
// from coarse to fine, doubling the side each time.
cv::Mat1f Turbulence(int side_px, int octaves, Random& random) {
  const cv::Mat1b noise = SmoothNoise(side_px + 2, random);
  cv::Mat1f coarse = cv::Mat1f::zeros(side_px / (2 << octaves) + 3, side_px / (2 << octaves) + 3);
  std::vector<float> between(side_px);
  for (int octave = octaves; octave >= 0; --octave) {
    const int pairs = (side_px >> octave) / 2 + 1;
    const float weight = std::ldexp(0.5F, octave - octaves);
    cv::Mat1f fine(2 * pairs, 2 * pairs);
    for (int y = 0; y < fine.rows; ++y) {
      const float* const above = coarse[y / 2];
      const float* const below = coarse[(y + 1) / 2];
      for (int x = 0; x <= pairs; ++x) between[x] = (above[x] + below[x]) / 2;
      const uint8_t* const in = noise[y];
      float* const out = fine[y];
      for (int x = 0; x < pairs; ++x) {
        out[2 * x] = between[x] + weight * in[2 * x];
        out[2 * x + 1] = (between[x] + between[x + 1]) / 2 + weight * in[2 * x + 1];
      }
    }
    // One more row and column than the next octave covers, for it to interpolate toward.
    cv::copyMakeBorder(fine, coarse, 0, 1, 0, 1, cv::BORDER_REPLICATE);
  }
  return coarse({0, 0, side_px, side_px});
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Textures>> ReadTextures(const std::filesystem::path& folder) {
  ASSIGN_OR_RETURN(const std::vector<datasets::ImageFile> files, datasets::FindImages({folder}));
  if (files.empty() || files.size() > kMaxTextures) {
    return absl::InvalidArgumentError(absl::StrCat(folder.string(), ": holds ", files.size(),
                                                   " images; expected 1 to ", kMaxTextures,
                                                   " textures"));
  }
  auto textures = std::make_shared<Textures>();
  for (const datasets::ImageFile& file : files) {
    ASSIGN_OR_RETURN(textures->emplace_back(), ReadTexture(file.path));
  }
  return textures;
}

cv::Mat3b TextureBackground(const Textures& textures, int side_px, Random& random) {
  cv::Mat3b texture = textures[random.Integer(0, static_cast<int>(textures.size()) - 1)];
  if (texture.cols < side_px) {
    const int tiles = side_px / texture.cols + 1;
    texture = cv::repeat(texture, tiles, tiles);
  }
  const int slack = texture.cols - side_px;
  const cv::Rect crop{random.Integer(0, slack), random.Integer(0, slack), side_px, side_px};
  cv::Mat3b background;
  texture(crop).convertTo(background, CV_8U, random.Uniform(0, kMaxBrightness));
  return background;
}

cv::Mat3b MarbledBackground(int side_px, Random& random) {
  const bool rings = random.Chance(0.5);
  const double brightness = random.Uniform(0, kMaxBrightness);
  const cv::Point2f pitch_deg = cv::Point{random.Integer(0, 9), random.Integer(0, 9)};
  const cv::Point2f centre =
      cv::Point{random.Integer(0, side_px - 1), random.Integer(0, side_px - 1)};
  const float power = random.Uniform(0, 3);
  const cv::Mat1f turbulence = Turbulence(side_px, random.Integer(2, 6), random);

  // sin^2 repeats every 180 degrees.
  constexpr int kSteps = 512;
  std::array<uint8_t, kSteps> wave{};
  for (int i = 0; i < kSteps; ++i) {
    wave[i] = 255 * brightness * std::pow(std::sin(kPi * (i + 0.5) / kSteps), 2);
  }
  cv::Mat1b grey(side_px, side_px);
  std::vector<int> steps(side_px);
  for (int y = 0; y < side_px; ++y) {
    const float* const disturbance = turbulence[y];
    const float down = pitch_deg.y * (rings ? y - centre.y : y);
    for (int x = 0; x < side_px; ++x) {
      const float across = pitch_deg.x * (rings ? x - centre.x : x);
      const float phase_deg = rings ? std::sqrt(across * across + down * down) : across + down;
      steps[x] = static_cast<int>((phase_deg + power * disturbance[x]) * (kSteps / 180.F));
    }
    std::ranges::transform(steps, grey[y], [&](unsigned step) { return wave[step % kSteps]; });
  }
  return Tinted(grey, RandomTint(random));
}

}  // namespace symbench::generators
