#include "detectors/cicconet/stencils.h"

#include <algorithm>
#include <cmath>

#include "detectors/cicconet/morlet.h"
#include "opencv2/imgproc.hpp"

namespace symbench::detectors::cicconet {
namespace {

constexpr int kNormals = 32;
constexpr int kFadePx = 20;
constexpr int kDistanceStepPx = 3;
constexpr int kSmoothingBins = 5;
constexpr int kClearedBins = 10;

double NormalRad(int index) { return index * kPi / kNormals; }

cv::Mat1f Faded(const cv::Mat1f& grey) {
  const auto ramp = [](int i, int count) {
    return std::min(1.F, static_cast<float>(std::min(i, count - 1 - i)) / kFadePx);
  };
  cv::Mat1f faded(grey.size());
  for (int y = 0; y < grey.rows; ++y) {
    for (int x = 0; x < grey.cols; ++x) {
      faded(y, x) = grey(y, x) * ramp(x, grey.cols) * ramp(y, grey.rows);
    }
  }
  return faded;
}

// Over the whole circle: a half turn conjugates the response.
std::vector<ComplexImage> Responses(const cv::Mat1f& grey) {
  std::vector<ComplexImage> responses(2 * kNormals);
  for (int k = 0; k < kNormals; ++k) {
    responses[k] = Convolve(grey, MorletWavelet(kStencilSigmaPx, NormalRad(k)));
    responses[k + kNormals] = {responses[k].real, -responses[k].imaginary};
  }
  return responses;
}

// sum(p) += ahead(p + offset) conj(behind(p - offset)), wherever both exist.
void AddStencil(const ComplexImage& ahead, const ComplexImage& behind, cv::Point offset,
                ComplexImage& sum) {
  const int margin = std::abs(offset.x);
  const int width = sum.real.cols - 2 * margin;
  if (width <= 0) return;
  for (int y = std::abs(offset.y); y < sum.real.rows - std::abs(offset.y); ++y) {
    const float* a = &ahead.real(y + offset.y, margin + offset.x);
    const float* b = &ahead.imaginary(y + offset.y, margin + offset.x);
    const float* c = &behind.real(y - offset.y, margin - offset.x);
    const float* d = &behind.imaginary(y - offset.y, margin - offset.x);
    float* real = &sum.real(y, margin);
    float* imaginary = &sum.imaginary(y, margin);
    for (int x = 0; x < width; ++x) real[x] += a[x] * c[x] + b[x] * d[x];
    for (int x = 0; x < width; ++x) imaginary[x] += b[x] * c[x] - a[x] * d[x];
  }
}

ComplexImage Symmetry(const std::vector<ComplexImage>& responses, int normal) {
  const cv::Size size = responses[0].real.size();
  const auto response = [&](int k) { return responses[(k + 2 * kNormals) % (2 * kNormals)]; };
  ComplexImage sum{cv::Mat1f(size, 0), cv::Mat1f(size, 0)};
  for (int d = 0; d <= std::max(size.width, size.height) / 2; d += kDistanceStepPx) {
    const cv::Point offset =
        std::round(d / 2.0 + 2.5 * kStencilSigmaPx) * Direction(NormalRad(normal));
    for (const int tilt : {-kNormals / 4, 0, kNormals / 4}) {
      AddStencil(response(normal + tilt), response(normal - tilt + kNormals), offset, sum);
    }
  }
  return sum;
}

// A row for each normal, and a column for each displacement from -reach to reach.
cv::Mat1f Votes(const cv::Mat1f& grey, int reach) {
  const std::vector<ComplexImage> responses = Responses(Faded(grey));
  cv::Mat1f votes(kNormals, 2 * reach + 1, 0.F);
  for (int k = 0; k < kNormals; ++k) {
    const ComplexImage symmetry = Symmetry(responses, k);
    const cv::Mat1f energy =
        symmetry.real.mul(symmetry.real) + symmetry.imaginary.mul(symmetry.imaginary);
    const Point normal = Direction(NormalRad(k));
    for (int y = 0; y < grey.rows; ++y) {
      for (int x = 0; x < grey.cols; ++x) {
        const double place = normal.dot(Point(x, y)) + reach;
        const int bin = static_cast<int>(place);
        votes(k, bin) += energy(y, x) * (bin + 1 - place);
        votes(k, bin + 1) += energy(y, x) * (place - bin);
      }
    }
  }
  cv::blur(votes, votes, {kSmoothingBins, 1}, {-1, -1}, cv::BORDER_CONSTANT);
  cv::normalize(votes, votes, 0, 1, cv::NORM_MINMAX);
  return votes;
}

}  // namespace

std::vector<ScoredLine> FindLinesByStencils(const cv::Mat1f& grey, int count) {
  const int reach = grey.cols + grey.rows;
  cv::Mat1f votes = Votes(grey, reach);
  std::vector<ScoredLine> lines;
  while (std::ssize(lines) < count) {
    double best = 0;
    cv::Point cell;
    cv::minMaxLoc(votes, nullptr, &best, nullptr, &cell);
    if (best <= 0) break;
    lines.push_back({(cell.x - reach) * Direction(NormalRad(cell.y)), NormalRad(cell.y), best});
    const cv::Rect cleared(cell.x - kClearedBins, cell.y, 2 * kClearedBins + 1, 1);
    votes(cleared & cv::Rect({}, votes.size())) = 0;
  }
  return lines;
}

}  // namespace symbench::detectors::cicconet
