// The two measures that papers on heat maps both call F1. Their values cannot be compared with
// each other, nor with WF1.
//
// Both cut the map at the thresholds i / 101 for i = 1 to 100, sum their counts over all images,
// and report the best F1. So one threshold is chosen on the scored images, as in the papers. Each
// gives a precision-recall curve, and the F1 of each image at that threshold. A detector without
// a map has its axes or centres drawn one pixel wide, at their score over the image's best.

#pragma once

#include <memory>

#include "core/symmetry.h"
#include "metrics/metric.h"

namespace symbench::metrics {

// EquiSym's (Seo, Kim, Kwak and Cho, 2022). The truth and the pixels over the threshold are both
// dilated by a disc of radius 5, and compared pixel by pixel. Reports "dilation_f1", or
// "centre_dilation_f1".
std::unique_ptr<Metric> MakeDilationF1(Symmetry symmetry = Symmetry::kReflection);

// PMCNet's (Seo, Shim and Cho, 2021), after the Berkeley boundary benchmark. The pixels at or over
// the threshold are thinned, and paired one to one with true pixels within 1 % of the diagonal. We
// count the largest such pairing, where the authors solve a randomised assignment, so our count is
// an upper bound on theirs. Reports "thinning_f1".
std::unique_ptr<Metric> MakeThinningF1();

}  // namespace symbench::metrics
