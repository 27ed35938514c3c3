// What the experiments from the PIX2PER paper share.

#pragma once

#include "benchmark/experiment.h"
#include "datasets/pix2per.h"

namespace symbench::benchmark {

inline constexpr char kPix2perCitation[] =
    "G. Muradás Odriozola, L. Koßmann, T. Tuytelaars and J. Wagemans. From pixels to perception: "
    "A benchmark for human-like symmetry detection. Vision Research 245, 108825, 2026.";

// Each detector's CPU seconds at the default size: enough for mirror_match to get every image.
inline constexpr double kPix2perBudgetS = 160;

inline Need Pix2perNeed() { return {"pix2per", "./symbench fetch pix2per"}; }

}  // namespace symbench::benchmark
