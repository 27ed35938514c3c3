#include "nn/winograd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nn/winograd.cc"
#include "hwy/foreach_target.h"
// The line above must come first.
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace symbench::nn::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, kWinogradChannels>;
using Vector = hn::Vec<Floats>;

// factor * a + b.
HWY_INLINE Vector Sum(float factor, Vector a, Vector b) {
  return hn::MulAdd(hn::Set(Floats(), factor), a, b);
}

// The paper's matrix B transposed, from six values get(i) to six values put(i, value).
template <typename Get, typename Put>
HWY_INLINE void Spread(const Get& get, const Put& put) {
  const Vector v1 = get(1), v2 = get(2), v3 = get(3), v4 = get(4);
  const Vector even = Sum(-4, v2, v4), odd = Sum(-4, v1, v3);
  const Vector far_even = hn::Sub(v4, v2), far_odd = hn::Sub(v3, v1);
  put(0, Sum(4, get(0), Sum(-5, v2, v4)));
  put(1, hn::Add(even, odd));
  put(2, hn::Sub(even, odd));
  put(3, Sum(2, far_odd, far_even));
  put(4, Sum(-2, far_odd, far_even));
  put(5, Sum(4, v1, Sum(-5, v3, get(5))));
}

// The paper's matrix A transposed, from six values to four.
template <typename Get, typename Put>
HWY_INLINE void Collect(const Get& get, const Put& put) {
  const Vector even = hn::Add(get(1), get(2)), odd = hn::Sub(get(1), get(2));
  const Vector far_even = hn::Add(get(3), get(4)), far_odd = hn::Sub(get(3), get(4));
  put(0, hn::Add(get(0), hn::Add(even, far_even)));
  put(1, Sum(2, far_odd, odd));
  put(2, Sum(4, far_even, even));
  put(3, hn::Add(get(5), Sum(8, far_odd, odd)));
}

void Input(const float* const* pixels, int channels, float* planes, int64_t plane_step) {
  const Floats d;
  for (size_t c = 0; c < static_cast<size_t>(channels); c += hn::Lanes(d)) {
    Vector half[6][6];
    for (int x = 0; x < 6; ++x) {
      Spread([&](int y) HWY_ATTR { return hn::LoadU(d, pixels[6 * y + x] + c); },
             [&](int y, Vector value) HWY_ATTR { half[y][x] = value; });
    }
    for (int y = 0; y < 6; ++y) {
      Spread([&](int x) HWY_ATTR { return half[y][x]; },
             [&](int x, Vector value)
                 HWY_ATTR { hn::StoreU(value, d, planes + (6 * y + x) * plane_step + c); });
    }
  }
}

void Output(const float* planes, int64_t plane_step, int channels, const float* bias, float minimum,
            float* const* pixels) {
  const Floats d;
  for (size_t c = 0; c < static_cast<size_t>(channels); c += hn::Lanes(d)) {
    Vector half[4][6];
    for (int x = 0; x < 6; ++x) {
      Collect([&](int y) HWY_ATTR { return hn::LoadU(d, planes + (6 * y + x) * plane_step + c); },
              [&](int y, Vector value) HWY_ATTR { half[y][x] = value; });
    }
    for (int y = 0; y < 4; ++y) {
      Collect([&](int x) HWY_ATTR { return half[y][x]; },
              [&](int x, Vector value) HWY_ATTR {
                if (pixels[4 * y + x] == nullptr) return;
                value = hn::Max(hn::Set(d, minimum), hn::Add(value, hn::LoadU(d, bias + c)));
                hn::StoreU(value, d, pixels[4 * y + x] + c);
              });
    }
  }
}

}  // namespace
}  // namespace symbench::nn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace symbench::nn {
namespace {

// The paper's matrix G.
std::array<double, kWinogradInputs> Widen(double a, double b, double c) {
  constexpr double kSixth = 1.0 / 6;
  return {a / 4,
          -(a + b + c) * kSixth,
          -(a - b + c) * kSixth,
          (a / 4 + b / 2 + c) * kSixth,
          (a / 4 - b / 2 + c) * kSixth,
          c};
}

}  // namespace

HWY_EXPORT(Input);
HWY_EXPORT(Output);

void TransformKernels(const float* kernels, int channels, float* transformed) {
  for (int c = 0; c < channels; ++c) {
    const float* k = kernels + 9 * c;
    const std::array rows = {Widen(k[0], k[1], k[2]), Widen(k[3], k[4], k[5]),
                             Widen(k[6], k[7], k[8])};
    for (int x = 0; x < kWinogradInputs; ++x) {
      const std::array column = Widen(rows[0][x], rows[1][x], rows[2][x]);
      for (int y = 0; y < kWinogradInputs; ++y) {
        transformed[c * kWinogradPlanes + y * kWinogradInputs + x] = static_cast<float>(column[y]);
      }
    }
  }
}

void TransformInput(const std::array<const float*, kWinogradPlanes>& pixels, int channels,
                    float* planes, int64_t plane_step) {
  HWY_DYNAMIC_DISPATCH(Input)(pixels.data(), channels, planes, plane_step);
}

void TransformOutput(const float* planes, int64_t plane_step, int channels, const float* bias,
                     float minimum, const std::array<float*, kWinogradPixels>& pixels) {
  HWY_DYNAMIC_DISPATCH(Output)(planes, plane_step, channels, bias, minimum, pixels.data());
}

}  // namespace symbench::nn
#endif
