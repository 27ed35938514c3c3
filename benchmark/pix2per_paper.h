// What the experiments from the PIX2PER paper share.

#pragma once

#include "benchmark/experiment.h"

namespace symbench {

inline constexpr char kPix2perCitation[] =
    "G. Muradás Odriozola, L. Koßmann, T. Tuytelaars and J. Wagemans. From pixels to perception: "
    "A benchmark for human-like symmetry detection. Vision Research 245, 108825, 2026.";

inline Need Pix2perNeed() { return {"pix2per", "./symbench fetch pix2per"}; }

}  // namespace symbench
