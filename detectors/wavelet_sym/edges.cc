// The filters are steerable (Freeman and Adelson, 1991): the angular Gaussian is a Fourier series
// sum_m c_m exp(i m (t - theta)) whose terms from m = 10 on are under 6e-6 of the first. So each
// scale takes 10 inverse transforms in place of 32,
//
//   h_m = inverse transform of (spectrum * radial * low-pass * exp(i m t)),
//
// and because the image is real, the response at any angle theta has
//
//   real part       c_0 h_0 + 2 sum over even m of c_m Re(h_m exp(-i m theta))
//   imaginary part            2 sum over odd m  of c_m Im(h_m exp(-i m theta)).
//
// That pairs each frequency with its negative. The Nyquist line of an even side has no partner,
// but the filters leave under 1 % of it.

#include "detectors/wavelet_sym/edges.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <vector>

#include "opencv2/core.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "detectors/wavelet_sym/edges.cc"
#include "hwy/foreach_target.h"
// The rest must follow foreach_target.h.
#include "detectors/wavelet_sym/fft-inl.h"
#include "hwy/contrib/math/math-inl.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace symbench::detectors::wavelet_sym::HWY_NAMESPACE {
namespace {

constexpr int kHarmonics = 10;
constexpr double kStepRad = std::numbers::pi / kOrientations;
constexpr double kAngularSigmaRad = kStepRad / 0.2;
// Angles are measured from the middle of the orientations, so that these come in pairs +-theta.
constexpr int kPairs = kOrientations / 2;
constexpr double kMiddleRad = (kPairs - 0.5) * kStepRad;

using IntTag = hn::RebindToSigned<Tag>;
using Ints = hn::Vec<IntTag>;

float& Lane(Floats& vector, int lane) { return reinterpret_cast<float*>(&vector)[lane]; }

// Two-dimensional inverse transforms of several planes. Rows go in, kLanes at a time, and when
// all are in, columns come out, kLanes at a time.
class PlaneTransforms {
 public:
  PlaneTransforms(cv::Size size, int planes)
      : across_(size.width),
        down_(size.height),
        planes_(planes),
        rows_(1, Blocks(size.width) * kLanes),
        // The spare element keeps columns from falling into the same cache sets.
        columns_(Blocks(size.width) * planes, Blocks(size.height) * kLanes + 1) {
    std::fill_n(rows_[0], Blocks(size.width) * kLanes, Broadcast(std::complex<float>()));
  }

  cv::Size size() const { return {across_.length(), down_.length()}; }

  // The input's column at a position of rows(), and its row in a lane of a block. Lanes beyond
  // the last row repeat it, and are ignored.
  int ColumnAt(int position) const { return across_.InputAt(position); }
  int RowAt(int block, int lane) const {
    return down_.InputAt(std::min(block * kLanes + lane, down_.length() - 1));
  }

  // Fill this with one block of rows, then call PutRows.
  Complex* rows() const { return rows_[0]; }

  void PutRows(int plane, int block) {
    across_.Run(rows());
    const int blocks = Blocks(across_.length());
    for (int i = 0; i < blocks; ++i) {
      Transpose(rows() + i * kLanes, columns_[i * planes_ + plane] + block * kLanes);
    }
  }

  // Element y holds row y of the output, from column block * kLanes on. Call it once.
  Complex* TakeColumns(int plane, int block) {
    Complex* const columns = columns_[block * planes_ + plane];
    down_.Run(columns);
    return columns;
  }

 private:
  Fft across_;
  Fft down_;
  int planes_;
  Table<Complex> rows_;
  Table<Complex> columns_;
};

// What the filters need to know of kLanes frequencies.
struct Frequencies {
  Complex value;      // The image's spectrum times the low-pass filter.
  Complex direction;  // exp(i (t - kMiddleRad)).
  Floats log;         // ln f.
};

float FrequencyOf(int index, int side) {
  return static_cast<float>(2 * index < side ? index : index - side) / (side - side % 2);
}

HWY_INLINE Frequencies Describe(Complex value, Floats fx, Floats fy) {
  // The floor stands in for f = 0, where the radial filter then vanishes.
  const Floats f = hn::Max(hn::Sqrt(fx * fx + fy * fy), Broadcast(1e-9F));
  const Floats log = hn::Log(Tag(), f);
  const Floats excess = hn::Exp(Tag(), Broadcast(30.0F) * (log - Broadcast(std::log(0.45F))));
  const Complex rotation = Broadcast(std::complex<float>(std::polar(1.0, -kMiddleRad)));
  return {value * (Broadcast(1.0F) / (Broadcast(1.0F) + excess)),
          Complex{fx / f, hn::Neg(fy) / f} * rotation, log};
}

// Puts the image into plane 0. Without its mean it loses fewer digits, and none if constant.
void PutImage(const cv::Mat1b& grey, PlaneTransforms& transforms) {
  const Floats mean = Broadcast(cvRound(cv::mean(grey)[0]));
  for (int block = 0; block < Blocks(grey.rows); ++block) {
    const uint8_t* rows[kLanes];
    for (int lane = 0; lane < kLanes; ++lane) rows[lane] = grey[transforms.RowAt(block, lane)];
    for (int i = 0; i < grey.cols; ++i) {
      float levels[kLanes];
      for (int lane = 0; lane < kLanes; ++lane) levels[lane] = rows[lane][transforms.ColumnAt(i)];
      transforms.rows()[i] = {hn::LoadU(Tag(), levels) - mean, hn::Zero(Tag())};
    }
    transforms.PutRows(0, block);
  }
}

// The image's spectrum, by blocks of rows and in the order in which `transforms` takes it.
Table<Frequencies> Spectrum(const cv::Mat1b& grey, PlaneTransforms& transforms) {
  PutImage(grey, transforms);
  std::vector<Complex*> columns(Blocks(grey.cols));
  for (int block = 0; block < Blocks(grey.cols); ++block) {
    columns[block] = transforms.TakeColumns(0, block);
  }
  const Floats scale = Broadcast(1.0F / grey.total());
  Table<Frequencies> spectrum(Blocks(grey.rows), grey.cols);
  for (int block = 0; block < Blocks(grey.rows); ++block) {
    int ky[kLanes];
    float fy[kLanes];
    for (int lane = 0; lane < kLanes; ++lane) {
      ky[lane] = transforms.RowAt(block, lane);
      fy[lane] = FrequencyOf(ky[lane], grey.rows);
    }
    for (int i = 0; i < grey.cols; ++i) {
      const int kx = transforms.ColumnAt(i);
      float re[kLanes];
      float im[kLanes];
      // The forward transform of a real image is the conjugate of the inverse one.
      for (int lane = 0; lane < kLanes; ++lane) {
        re[lane] = Lane(columns[kx / kLanes][ky[lane]].re, kx % kLanes);
        im[lane] = -Lane(columns[kx / kLanes][ky[lane]].im, kx % kLanes);
      }
      spectrum[block][i] = Describe(Complex{hn::LoadU(Tag(), re), hn::LoadU(Tag(), im)} * scale,
                                    Broadcast(FrequencyOf(kx, grey.cols)), hn::LoadU(Tag(), fy));
    }
  }
  return spectrum;
}

// Puts the spectrum of h_m at one scale into plane m.
void PutHarmonics(const Table<Frequencies>& spectrum, int scale, PlaneTransforms& transforms) {
  const cv::Size size = transforms.size();
  const Floats log_wavelength = Broadcast(std::log(6 * std::pow(1.2, scale)));
  const Floats spread = Broadcast(-0.5 / std::pow(std::log(0.55), 2));
  // Smaller gains change nothing, and would lead to subnormal numbers, which are slow.
  const Floats min_exponent = Broadcast(-30.0F);
  const Table<Complex> buffer(1, size.width);
  Complex* const harmonic = buffer[0];
  Complex* const rows = transforms.rows();
  for (int block = 0; block < Blocks(size.height); ++block) {
    const Frequencies* const frequencies = spectrum[block];
    for (int i = 0; i < size.width; ++i) {
      const Floats offset = frequencies[i].log + log_wavelength;
      const Floats gain = hn::Exp(Tag(), hn::Max(offset * offset * spread, min_exponent));
      harmonic[i] = frequencies[i].value * gain;
    }
    for (int m = 0; m < kHarmonics; ++m) {
      for (int i = 0; i < size.width; ++i) {
        const Complex value = harmonic[i];
        rows[i] = {value.re, value.im};
        harmonic[i] = value * frequencies[i].direction;
      }
      transforms.PutRows(m, block);
    }
  }
}

// c_m, doubled for m > 0 to stand for -m too.
double Coefficient(int m) {
  return (m > 0 ? 2 : 1) * kAngularSigmaRad / std::sqrt(2 * std::numbers::pi) *
         std::exp(-0.5 * std::pow(m * kAngularSigmaRad, 2));
}

// Row j holds Coefficient(m) exp(i m theta) for the pair +-theta = (j + 1/2) steps.
Table<Complex> SteeringWeights() {
  Table<Complex> weights(kPairs, kHarmonics);
  for (int m = 0; m < kHarmonics; ++m) {
    for (int j = 0; j < kPairs; ++j) {
      const std::complex<float> weight(std::polar(Coefficient(m), m * (j + 0.5) * kStepRad));
      weights[j][m] = Broadcast(weight);
    }
  }
  return weights;
}

// A squared modulus whose last five bits are replaced by 31 - o. One integer maximum then finds
// the strongest response and its orientation at once.
constexpr int kOrientationBits = kOrientations - 1;
HWY_INLINE Ints Tagged(Floats re, Floats im, int orientation) {
  const Ints energy = hn::BitCast(IntTag(), hn::MulAdd(re, re, im * im));
  return hn::Or(hn::And(energy, hn::Set(IntTag(), ~kOrientationBits)),
                hn::Set(IntTag(), kOrientationBits - orientation));
}

// The greater of `best` and the tagged responses at all orientations to the harmonics `h`.
HWY_INLINE Ints Steer(const Complex (&h)[kHarmonics], const Complex* weights, Ints best) {
  for (int j = 0; j < kPairs; ++j, weights += kHarmonics) {
    // The parts of the response that are the same at +-theta, and those that change sign.
    Complex same = {h[0].re * weights[0].re, h[1].im * weights[1].re};
    Complex opposite = {h[2].im * weights[2].im, h[1].re * weights[1].im};
#pragma GCC unroll 8
    for (int m = 2; m < kHarmonics; m += 2) {
      same.re = hn::MulAdd(h[m].re, weights[m].re, same.re);
      if (m > 2) opposite.re = hn::MulAdd(h[m].im, weights[m].im, opposite.re);
      same.im = hn::MulAdd(h[m + 1].im, weights[m + 1].re, same.im);
      opposite.im = hn::MulAdd(h[m + 1].re, weights[m + 1].im, opposite.im);
    }
    best = hn::Max(best,
                   hn::Max(Tagged(same.re + opposite.re, same.im - opposite.im, kPairs + j),
                           Tagged(same.re - opposite.re, same.im + opposite.im, kPairs - 1 - j)));
  }
  return best;
}

// An upper bound on the squared modulus at every orientation, by Cauchy and Schwarz:
// (sum c_m |h_m|)^2 <= (sum c_m) (sum c_m |h_m|^2) for the real part and for the imaginary one.
// It is tight at straight edges, where the harmonics are equally strong.
class EnergyBound {
 public:
  EnergyBound() {
    double sums[2] = {};
    for (int m = 0; m < kHarmonics; ++m) sums[m % 2] += Coefficient(m);
    constexpr double kRoundingMargin = 1.0001;
    for (int m = 0; m < kHarmonics; ++m) {
      weights_[m] = kRoundingMargin * sums[m % 2] * Coefficient(m);
    }
  }

  HWY_INLINE Ints Of(const Complex (&h)[kHarmonics]) const {
    Floats bound = hn::Zero(Tag());
#pragma GCC unroll 16
    for (int m = 0; m < kHarmonics; ++m) {
      const Floats energy = hn::MulAdd(h[m].re, h[m].re, h[m].im * h[m].im);
      bound = hn::MulAdd(energy, Broadcast(weights_[m]), bound);
    }
    return hn::BitCast(IntTag(), bound);
  }

 private:
  float weights_[kHarmonics];
};

// Raises `best`, held by blocks of columns, to the responses at the scale in `transforms`.
void TakeResponses(PlaneTransforms& transforms, const Table<Complex>& weights, Table<Ints>& best) {
  const cv::Size size = transforms.size();
  const EnergyBound bound;
  for (int block = 0; block < Blocks(size.width); ++block) {
    const Complex* columns[kHarmonics];
    for (int m = 0; m < kHarmonics; ++m) columns[m] = transforms.TakeColumns(m, block);
    Ints* const strongest = best[block];
    for (int y = 0; y < size.height; ++y) {
      Complex h[kHarmonics];
#pragma GCC unroll 16
      for (int m = 0; m < kHarmonics; ++m) h[m] = {columns[m][y].re, columns[m][y].im};
      if (hn::AllTrue(IntTag(), hn::Lt(bound.Of(h), strongest[y]))) continue;
      strongest[y] = Steer(h, weights[0], strongest[y]);
    }
  }
}

Edges Untag(const Table<Ints>& best, cv::Size size) {
  const int blocks = Blocks(size.width);
  cv::Mat1f amplitude(size.height, blocks * kLanes);
  cv::Mat1b orientation(size.height, blocks * kLanes);
  const Ints bits = hn::Set(IntTag(), kOrientationBits);
  const hn::Rebind<uint8_t, Tag> bytes;
  for (int y = 0; y < size.height; ++y) {
    for (int block = 0; block < blocks; ++block) {
      const Ints tagged = best[block][y];
      hn::StoreU(hn::Sqrt(hn::BitCast(Tag(), hn::AndNot(bits, tagged))), Tag(),
                 amplitude[y] + block * kLanes);
      hn::StoreU(hn::DemoteTo(bytes, hn::AndNot(tagged, bits)), bytes,
                 orientation[y] + block * kLanes);
    }
  }
  return {amplitude.colRange(0, size.width), orientation.colRange(0, size.width)};
}

}  // namespace

Edges FilterBank(const cv::Mat1b& grey) {
  PlaneTransforms transforms(grey.size(), kHarmonics);
  const Table<Frequencies> spectrum = Spectrum(grey, transforms);
  const Table<Complex> weights = SteeringWeights();
  Table<Ints> best(Blocks(grey.cols), grey.rows);
  std::fill_n(best[0], Blocks(grey.cols) * grey.rows, hn::Zero(IntTag()));
  // Coarse scales are mostly the strongest, so taking them first lets the bound skip the most.
  for (int scale = kScales - 1; scale >= 0; --scale) {
    PutHarmonics(spectrum, scale, transforms);
    TakeResponses(transforms, weights, best);
  }
  return Untag(best, grey.size());
}

}  // namespace symbench::detectors::wavelet_sym::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace symbench::detectors::wavelet_sym {

HWY_EXPORT(FilterBank);

Edges FindEdges(const cv::Mat1b& grey) { return HWY_DYNAMIC_DISPATCH(FilterBank)(grey); }

}  // namespace symbench::detectors::wavelet_sym
#endif
