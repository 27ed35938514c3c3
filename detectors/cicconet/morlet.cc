#include "detectors/cicconet/morlet.h"

#include <cmath>

#include "core/geometry.h"
#include "opencv2/imgproc.hpp"

namespace symbench::detectors::cicconet {

ComplexImage MorletWavelet(double sigma_px, double direction_rad) {
  const int reach = static_cast<int>(2.5 * sigma_px);
  const cv::Size size(2 * reach + 1, 2 * reach + 1);
  cv::Mat1f envelope(size);
  ComplexImage wavelet{cv::Mat1f(size), cv::Mat1f(size)};
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const Point z = Point(x - reach, y - reach) / sigma_px;
      const double phase = z.dot(Direction(direction_rad));
      envelope(y, x) = std::exp(-z.dot(z) / 2);
      wavelet.real(y, x) = envelope(y, x) * std::cos(phase);
      wavelet.imaginary(y, x) = envelope(y, x) * std::sin(phase);
    }
  }
  wavelet.real -= envelope * (cv::sum(wavelet.real)[0] / cv::sum(envelope)[0]);
  const double norm = std::hypot(cv::norm(wavelet.real), cv::norm(wavelet.imaginary));
  wavelet.real /= norm;
  wavelet.imaginary /= norm;
  return wavelet;
}

ComplexImage Convolve(const cv::Mat1f& grey, const ComplexImage& wavelet) {
  // filter2D correlates. The real part is even and the imaginary part odd.
  ComplexImage response;
  cv::filter2D(grey, response.real, -1, wavelet.real, {-1, -1}, 0, cv::BORDER_REPLICATE);
  cv::filter2D(grey, response.imaginary, -1, -wavelet.imaginary, {-1, -1}, 0, cv::BORDER_REPLICATE);
  return response;
}

}  // namespace symbench::detectors::cicconet
