// Inverse Fourier transforms of any length, one per vector lane.
//
// WaveletSym needs transforms of exactly the image's size, which is seldom a round number, and
// is called on many sizes from many threads. General libraries plan for each size behind a lock
// and are slow on large prime factors; with a whole transform in each lane, every length is
// vectorised and the plan is one table.
//
// Highway compiles this file once for each instruction set, hence the unusual guard.

#if defined(SYMBENCH_WAVELET_SYM_FFT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SYMBENCH_WAVELET_SYM_FFT_INL_H
#undef SYMBENCH_WAVELET_SYM_FFT_INL_H
#else
#define SYMBENCH_WAVELET_SYM_FFT_INL_H
#endif

#include <algorithm>
#include <complex>
#include <cstddef>
#include <memory>
#include <numbers>
#include <vector>

#include "detectors/wavelet_sym/fft_plan.h"
#include "hwy/aligned_allocator.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace symbench::detectors::wavelet_sym::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, 8>;
using Floats = hn::Vec<Tag>;
inline constexpr int kLanes = hn::MaxLanes(Tag());

// One complex number per lane.
struct Complex {
  Floats re;
  Floats im;
};

HWY_INLINE Floats Broadcast(float value) { return hn::Set(Tag(), value); }
HWY_INLINE Complex Broadcast(std::complex<float> z) {
  return {Broadcast(z.real()), Broadcast(z.imag())};
}
HWY_INLINE Complex operator+(Complex a, Complex b) { return {a.re + b.re, a.im + b.im}; }
HWY_INLINE Complex operator-(Complex a, Complex b) { return {a.re - b.re, a.im - b.im}; }
HWY_INLINE Complex operator*(Complex a, Floats b) { return {a.re * b, a.im * b}; }
HWY_INLINE Complex operator*(Complex a, Complex b) {
  return {hn::NegMulAdd(a.im, b.im, a.re * b.re), hn::MulAdd(a.im, b.re, a.re * b.im)};
}
HWY_INLINE Complex MulAdd(Complex a, Floats b, Complex sum) {
  return {hn::MulAdd(a.re, b, sum.re), hn::MulAdd(a.im, b, sum.im)};
}
// a + ib and a - ib.
HWY_INLINE Complex PlusI(Complex a, Complex b) { return {a.re - b.im, a.im + b.re}; }
HWY_INLINE Complex MinusI(Complex a, Complex b) { return {a.re + b.im, a.im - b.re}; }

// An uninitialised table of vectors, aligned to cache lines.
template <typename T>
class Table {
 public:
  Table(int rows, int columns)
      : columns_(columns), floats_(hwy::AllocateAligned<float>(columns_ * rows * kFloats)) {
    HWY_ASSERT(floats_ != nullptr);
  }

  T* operator[](int row) const { return reinterpret_cast<T*>(floats_.get()) + row * columns_; }

 private:
  static constexpr size_t kFloats = sizeof(T) / sizeof(float);
  size_t columns_;
  hwy::AlignedFreeUniquePtr<float[]> floats_;
};

// The number of vectors that hold `count` values.
inline int Blocks(int count) { return (count + kLanes - 1) / kLanes; }

HWY_INLINE void Transpose(Floats (&rows)[kLanes]) {
#if HWY_TARGET != HWY_SCALAR
#pragma GCC unroll 16
  for (int round = 1; round < kLanes; round *= 2) {
    Floats mixed[kLanes];
#pragma GCC unroll 16
    for (int i = 0; i < kLanes; i += 2) {
      mixed[i] = hn::InterleaveWholeLower(Tag(), rows[i / 2], rows[(i + kLanes) / 2]);
      mixed[i + 1] = hn::InterleaveWholeUpper(Tag(), rows[i / 2], rows[(i + kLanes) / 2]);
    }
#pragma GCC unroll 16
    for (int i = 0; i < kLanes; ++i) rows[i] = mixed[i];
  }
#else
  static_cast<void>(rows);
#endif
}

// Lane j of in[i] becomes lane i of out[j], for i and j below kLanes.
HWY_INLINE void Transpose(const Complex* in, Complex* out) {
#pragma GCC unroll 2
  for (const auto part : {&Complex::re, &Complex::im}) {
    Floats rows[kLanes];
#pragma GCC unroll 16
    for (int i = 0; i < kLanes; ++i) rows[i] = in[i].*part;
    Transpose(rows);
#pragma GCC unroll 16
    for (int i = 0; i < kLanes; ++i) out[i].*part = rows[i];
  }
}

class Fft;

// Transforms of one large prime length, by Rader's algorithm.
class RaderFft {
 public:
  explicit RaderFft(int prime);

  // Works in place, with inputs and outputs in their natural order.
  void Run(Complex* data) const;

 private:
  RaderPlan plan_;
  std::unique_ptr<Fft> fft_;
  // The forward transform of exp(2 pi i g^m / prime), over its length.
  std::vector<std::complex<float>> kernel_;
  Table<Complex> work_;
};

// Cooley and Tukey's transform by decimation in time. It has working memory: one per thread.
class Fft {
 public:
  explicit Fft(int length) : plan_(length), folded_(2, length / 2 + 1) {
    if (length > 1 && plan_.radices.front() >= kMinRaderPrime) {
      first_pass_ = std::make_unique<RaderFft>(plan_.radices.front());
    }
  }

  int length() const { return plan_.length; }

  // The number of the input that belongs at `position`.
  int InputAt(int position) const { return plan_.order[position]; }

  // Replaces inputs x_k, placed as InputAt says, by sum_k x_k exp(2 pi i k n / length) at n.
  void Run(Complex* data) const {
    int span = 1;
    for (const int radix : plan_.radices) {
      switch (radix) {
        case 2:
          Pass<2>(data, span);
          break;
        case 3:
          Pass<3>(data, span);
          break;
        case 4:
          Pass<4>(data, span);
          break;
        case 5:
          Pass<5>(data, span);
          break;
        case 7:
          Pass<7>(data, span);
          break;
        case 11:
          Pass<11>(data, span);
          break;
        default:
          PrimePass(data, span, radix);
      }
      span *= radix;
    }
  }

 private:
  friend class RaderFft;

  static constexpr int kMinRaderPrime = 53;  // Below this the definition is faster.

  // The transform of x, written to every span-th place of `out`.
  template <int kRadix>
  static HWY_INLINE void Butterfly(const Complex (&x)[kRadix], const Complex (&roots)[kRadix],
                                   Complex* out, ptrdiff_t span) {
    if constexpr (kRadix == 2) {
      out[0] = x[0] + x[1];
      out[span] = x[0] - x[1];
    } else if constexpr (kRadix == 4) {
      out[0] = (x[0] + x[2]) + (x[1] + x[3]);
      out[span] = PlusI(x[0] - x[2], x[1] - x[3]);
      out[2 * span] = (x[0] + x[2]) - (x[1] + x[3]);
      out[3 * span] = MinusI(x[0] - x[2], x[1] - x[3]);
    } else {
      Complex total = x[0];
#pragma GCC unroll 16
      for (int k = 1; 2 * k < kRadix; ++k) {
        total = total + (x[k] + x[kRadix - k]);
        Complex even = MulAdd(x[1] + x[kRadix - 1], roots[k].re, x[0]);
        Complex odd = (x[1] - x[kRadix - 1]) * roots[k].im;
#pragma GCC unroll 16
        for (int j = 2; 2 * j < kRadix; ++j) {
          even = MulAdd(x[j] + x[kRadix - j], roots[j * k % kRadix].re, even);
          odd = MulAdd(x[j] - x[kRadix - j], roots[j * k % kRadix].im, odd);
        }
        out[k * span] = PlusI(even, odd);
        out[(kRadix - k) * span] = MinusI(even, odd);
      }
      out[0] = total;
    }
  }

  // Joins each kRadix consecutive transforms of length `span` into one.
  template <int kRadix>
  HWY_NOINLINE void Pass(Complex* data, ptrdiff_t span) const {
    const std::complex<float>* const table = plan_.roots.data();
    const ptrdiff_t groups = length() / (kRadix * span);
    Complex roots[kRadix];
#pragma GCC unroll 16
    for (int q = 0; q < kRadix; ++q) roots[q] = Broadcast(table[q * groups * span]);
    for (ptrdiff_t group = 0; group < groups; ++group, data += kRadix * span) {
      Complex x[kRadix];
#pragma GCC unroll 16
      for (int q = 0; q < kRadix; ++q) x[q] = data[q * span];
      Butterfly(x, roots, data, span);
      for (ptrdiff_t j = 1; j < span; ++j) {
        x[0] = data[j];
#pragma GCC unroll 16
        for (int q = 1; q < kRadix; ++q) {
          x[q] = data[j + q * span] * Broadcast(table[j * q * groups]);
        }
        Butterfly(x, roots, data + j, span);
      }
    }
  }

  HWY_NOINLINE void PrimePass(Complex* data, int span, int prime) const {
    const int groups = length() / (prime * span);
    for (int group = 0; group < groups; ++group, data += prime * span) {
      for (int j = 0; j < span; ++j) {
        for (int q = 1; j > 0 && q < prime; ++q) {
          data[j + q * span] = data[j + q * span] * Broadcast(plan_.roots[j * q * groups]);
        }
        if (span == 1 && first_pass_ != nullptr) {
          first_pass_->Run(data);
        } else {
          PrimeButterfly(data + j, span, prime);
        }
      }
    }
  }

  // By the definition, with inputs j and -j folded together and outputs k and -k sharing their
  // sums: `prime` multiplications a point, all of them fused and in registers.
  HWY_INLINE void PrimeButterfly(Complex* data, ptrdiff_t span, int prime) const {
    Complex* const sums = folded_[0];
    Complex* const differences = folded_[1];
    const Complex first = data[0];
    Complex total = first;
    for (int j = 1; 2 * j < prime; ++j) {
      sums[j] = data[j * span] + data[(prime - j) * span];
      differences[j] = data[j * span] - data[(prime - j) * span];
      total = total + sums[j];
    }
    data[0] = total;

    constexpr int kTogether = 2;  // Enough independent sums to hide their latency.
    const std::complex<float>* const table = plan_.roots.data();
    const ptrdiff_t rotation = length();
    for (int start = 1; 2 * start < prime; start += kTogether) {
      Complex even[kTogether];
      Complex odd[kTogether];
      ptrdiff_t step[kTogether];
      ptrdiff_t angle[kTogether] = {};
#pragma GCC unroll 16
      for (int t = 0; t < kTogether; ++t) {
        even[t] = first;
        odd[t] = Broadcast(std::complex<float>());
        step[t] = (start + t) * (rotation / prime);
      }
      for (int j = 1; 2 * j < prime; ++j) {
#pragma GCC unroll 16
        for (int t = 0; t < kTogether; ++t) {
          angle[t] += step[t];
          angle[t] -= angle[t] >= rotation ? rotation : 0;
          const Complex root = Broadcast(table[angle[t]]);
          even[t] = MulAdd(sums[j], root.re, even[t]);
          odd[t] = MulAdd(differences[j], root.im, odd[t]);
        }
      }
      // A k beyond the half repeats the outputs of prime - k.
#pragma GCC unroll 16
      for (int t = 0; t < kTogether; ++t) {
        data[(start + t) * span] = PlusI(even[t], odd[t]);
        data[(prime - start - t) * span] = MinusI(even[t], odd[t]);
      }
    }
  }

  FftPlan plan_;
  Table<Complex> folded_;
  std::unique_ptr<RaderFft> first_pass_;  // If its radix is large.
};

inline RaderFft::RaderFft(int prime)
    : plan_(prime), fft_(std::make_unique<Fft>(plan_.length)), work_(2, plan_.length) {
  Complex* const work = work_[0];
  for (int i = 0; i < plan_.length; ++i) {
    const int power = plan_.powers[fft_->InputAt(i) % (prime - 1)];
    work[i] = Broadcast(
        std::complex<float>(std::polar(1.0 / plan_.length, -2 * std::numbers::pi * power / prime)));
  }
  fft_->Run(work);
  for (int k = 0; k < plan_.length; ++k) {
    kernel_.emplace_back(hn::GetLane(work[k].re), -hn::GetLane(work[k].im));
  }
}

// Output g^n is x_0 + sum_m x_(g^m) exp(2 pi i g^(m + n) / prime).
inline void RaderFft::Run(Complex* data) const {
  const int length = plan_.length;
  const int count = plan_.powers.size();
  const int* const powers = plan_.powers.data();
  const int* const order = fft_->plan_.order.data();
  const std::complex<float>* const kernel = kernel_.data();
  Complex* const inputs = work_[0];
  Complex* const outputs = work_[1];
  const Complex zero = Broadcast(std::complex<float>());
  for (int i = 0; i < length; ++i) inputs[i] = order[i] < count ? data[powers[order[i]]] : zero;
  fft_->Run(inputs);
  for (int i = 0; i < length; ++i) outputs[i] = inputs[order[i]] * Broadcast(kernel[order[i]]);
  fft_->Run(outputs);
  const Complex first = data[0];
  data[0] = first + inputs[0];
  for (int n = 0; n < count; ++n) data[powers[n]] = first + outputs[n];
}

}  // namespace symbench::detectors::wavelet_sym::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
