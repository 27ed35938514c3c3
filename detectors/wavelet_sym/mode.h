// The two versions of WaveletSym.

#pragma once

namespace symbench::detectors::wavelet_sym {

enum class WaveletSymMode {
  // The authors' program, faults included.
  kOriginal,
  // Differs in four points. The distance of an axis changes sign where its angle wraps round, so
  // horizontal axes are no longer mirrored about the image's middle. Peaks are smoothed by a
  // centred
  // kernel and read on the grid that they were voted on, so vertical axes are no longer tilted.
  // Each orientation has its own texture bin. Of two close peaks, the stronger stays.
  kRepaired,
};

}  // namespace symbench::detectors::wavelet_sym
