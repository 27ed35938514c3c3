// What the experiments from the PIX2PER paper share.

#pragma once

#include <array>

#include "benchmark/experiment.h"

namespace symbench {

inline constexpr char kPix2perCitation[] =
    "G. Muradás Odriozola, L. Koßmann, T. Tuytelaars and J. Wagemans. From pixels to perception: "
    "A benchmark for human-like symmetry detection. Vision Research 245, 108825, 2026.";

// Table 2's WF1 of one participant, on art, on natural images and on all; and why we have none.
inline constexpr std::array kOnePerson = {0.388, 0.397, 0.392};
inline constexpr char kNoSingleBoxes[] = "The boxes of single participants are not published.";

// Each detector's CPU seconds at the default size: enough for mirror_match to get every image.
inline constexpr double kPix2perBudgetS = 160;

inline Need Pix2perNeed() { return {"pix2per", "./symbench fetch pix2per"}; }

}  // namespace symbench
