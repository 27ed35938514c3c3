#include "detectors/pixel_check/rotation_check.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <numeric>
#include <vector>

#include "detectors/pixel_check/coordinate_ascent.h"
#include "opencv2/core.hpp"

namespace symbench::detectors::pixel_check {
namespace {

constexpr int kMaxOrder = 24;
constexpr int kMaxRings = 42;
constexpr int kSectors = 16;
// So many sectors of a circle may be hidden or broken.
constexpr int kSparedSectors = 2;
// The correlation above which a ring gains by a rotation, and the like for running round the
// centre.
constexpr float kCentreBreakEven = 0.4;
constexpr float kCircleBreakEven = 0.15;
// Any blob is roughly round, so a circle is worth less than a rotation.
constexpr double kCircleWorth = 0.6;
// How far blur carries an edge.
constexpr double kSpreadPx = 1;
// The divisors of the true order fit as well as it does, so evidence is weighed by this power of
// it.
constexpr double kOrderPower = 0.35;
// Keeps plain ground out of the band.
constexpr float kCentreSampleCost = 0.003;
// In samples on clear edges.
constexpr double kMinCentreEvidence = 40;
constexpr double kMinCentreEvidenceToRefine = 3;
// Rotations or circles that give less than this share of the evidence set neither order nor radius.
constexpr double kMinShare = 0.12;

double RadiusPx(int ring) { return (ring + 1) * kStepPx; }

// The directions of each ring's samples, whose number suits the Fourier transform.
const std::vector<Point>& Spokes(int ring) {
  static const auto& all = *new std::vector<std::vector<Point>>([] {
    std::vector<std::vector<Point>> rings(kMaxRings);
    for (int i = 0; i < kMaxRings; ++i) {
      const int count = 4 * cv::getOptimalDFTSize(cvCeil(2 * kPi * RadiusPx(i) / kStepPx / 4));
      for (int k = 0; k < count; ++k) rings[i].push_back(Direction(2 * kPi * k / count));
    }
    return rings;
  }());
  return all[ring];
}

struct Ring {
  std::vector<float> power{};  // Of each harmonic; it sums to the energy.
  float energy = 0;
  std::complex<float> grain{};  // Of length `energy` if all edges are parallel.
  // In each sector, the gain of edges that run round the centre over those that point at it.
  std::array<float, kSectors> roundness{};
};

Ring SampleRing(const EdgeField& field, Point centre, int index) {
  const std::vector<Point>& spokes = Spokes(index);
  const int count = static_cast<int>(spokes.size());
  Ring ring{.power = std::vector<float>(count / 2 + 1)};
  cv::Mat2f samples(3, count);
  for (int k = 0; k < count; ++k) {
    const Edge edge = field.At(centre + RadiusPx(index) * spokes[k]);
    ring.grain += std::complex(edge.first.squaredNorm() - edge.second.squaredNorm(),
                               2 * edge.first.dot(edge.second));
    const Edge polar = edge.In(spokes[k]);
    ring.roundness[k * kSectors / count] += (1 - kCircleBreakEven) * polar.first.squaredNorm() -
                                            (1 + kCircleBreakEven) * polar.second.squaredNorm() -
                                            kCentreSampleCost;
    for (int channel = 0; channel < 3; ++channel) {
      samples(channel, k) = {polar.first[channel], polar.second[channel]};
    }
  }
  cv::dft(samples, samples, cv::DFT_ROWS);
  for (int channel = 0; channel < 3; ++channel) {
    for (int k = 0; k < count; ++k) {
      const float power = samples(channel, k).dot(samples(channel, k)) / count;
      ring.power[std::min(k, count - k)] += power;
      ring.energy += power;
    }
  }
  return ring;
}

// Circles are left out, as they agree with every order.
float RotationGain(const Ring& ring, int order) {
  float kept = 0;
  for (size_t harmonic = order; harmonic < ring.power.size(); harmonic += order) {
    kept += ring.power[harmonic];
  }
  const float varying = ring.energy - ring.power[0];
  return (order * kept - varying) / (order - 1) - kCentreBreakEven * varying -
         kCentreSampleCost * 2 * ring.power.size();
}

struct CentreFit {
  Point centre{};
  double radius_px = 0;
  int order = 0;
  double evidence = 0;
};

CentreFit FitOrder(const std::vector<Ring>& rings, int order) {
  std::vector<float> gains(rings.size());
  for (size_t i = 0; i < rings.size(); ++i) gains[i] = RotationGain(rings[i], order);
  const Run band = BestRun(gains);
  if (band.sum <= 0) return {};
  float energy = 0;
  std::complex<float> grain;
  for (int i = band.first; i <= band.last; ++i) {
    energy += rings[i].energy;
    grain += rings[i].grain;
  }
  // Parallel stripes agree with their half turn about any point of a midline.
  const double evidence = band.sum * (1 - std::abs(grain) / energy);
  return {.radius_px = RadiusPx(WithoutTails(gains, band).last) - kSpreadPx,
          .order = order,
          .evidence = evidence};
}

CentreFit FitRotations(const std::vector<Ring>& rings) {
  const auto merit = [](const CentreFit& fit) {
    return fit.evidence * std::pow(fit.order, kOrderPower);
  };
  CentreFit best;
  double evidence = 0;
  for (int order = 2; order <= kMaxOrder; ++order) {
    const CentreFit fit = FitOrder(rings, order);
    evidence = std::max(evidence, fit.evidence);
    if (merit(fit) > merit(best)) best = fit;
  }
  best.evidence = evidence;
  return best;
}

CentreFit FitCircles(const std::vector<Ring>& rings) {
  std::vector<float> gains(rings.size());
  for (size_t i = 0; i < rings.size(); ++i) {
    gains[i] = std::accumulate(rings[i].roundness.begin(), rings[i].roundness.end(), 0.F);
  }
  const Run band = BestRun(gains);
  if (band.sum <= 0) return {};
  std::array<float, kSectors> sectors{};
  for (int i = band.first; i <= band.last; ++i) {
    for (int k = 0; k < kSectors; ++k) sectors[k] += rings[i].roundness[k];
  }
  std::ranges::sort(sectors);
  return {.radius_px = RadiusPx(WithoutTails(gains, band).last) - kSpreadPx,
          .evidence = kCircleWorth * kSectors * std::max(0.F, sectors[kSparedSectors])};
}

CentreFit MeasureCentre(const EdgeField& field, Point centre) {
  std::vector<Ring> rings;
  for (int i = 0; i < kMaxRings; ++i) {
    const Point reach(RadiusPx(i) + 0.01, RadiusPx(i) + 0.01);
    if (!field.Holds(centre - reach) || !field.Holds(centre + reach)) break;
    rings.push_back(SampleRing(field, centre, i));
  }
  const std::array parts = {FitRotations(rings), FitCircles(rings)};
  CentreFit fit{.centre = centre, .evidence = parts[0].evidence + parts[1].evidence};
  for (const CentreFit& part : parts) {
    if (part.evidence < std::max(kMinShare * fit.evidence, kMinCentreEvidence / 2)) continue;
    fit.radius_px = std::max(fit.radius_px, part.radius_px);
    fit.order = std::max(fit.order, part.order);
  }
  return fit;
}

}  // namespace

std::optional<Centre> CheckCentre(const EdgePyramid& pyramid, Point proposed) {
  std::optional<Centre> checked;
  for (const EdgeField& field : pyramid.levels) {
    CentreFit fit = MeasureCentre(field, Rescale(proposed, pyramid.image_size, field.size()));
    if (fit.evidence < kMinCentreEvidenceToRefine) continue;
    fit = CoordinateAscent(fit, [&](const CentreFit& from, int coordinate, double step_px) {
      return MeasureCentre(field, from.centre + 0.7 * step_px * Point(1 - coordinate, coordinate));
    });
    if (fit.evidence < kMinCentreEvidence / 2) continue;
    proposed = Rescale(fit.centre, field.size(), pyramid.image_size);
    if (fit.evidence < kMinCentreEvidence) continue;
    const double scale = std::sqrt(1.0 * pyramid.image_size.area() / field.size().area());
    const double score = std::sqrt(fit.evidence * kStepPx * kStepPx / field.size().area());
    if (!checked) checked = {proposed, 0, fit.order, 0};
    // A finer level places the centre and tells orders apart better, unless it sees only a part.
    // What a coarse level takes for a plain circle often has an order in its detail.
    const bool as_whole = score >= checked->score / 1.3;
    if (fit.order > 0 && (as_whole || (checked->order == 0 && score >= checked->score / 2))) {
      checked->order = fit.order;
    }
    if (!as_whole) continue;
    checked = {proposed, std::max(fit.radius_px * scale, checked->radius_px), checked->order,
               std::max(score, checked->score)};
  }
  return checked;
}

}  // namespace symbench::detectors::pixel_check
