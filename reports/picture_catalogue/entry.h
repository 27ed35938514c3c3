// Which symmetries one picture has, in a cataloguer's terms.

#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/prediction.h"

namespace symbench {

// What the pixels bear out of a detector's axes and centres, and of the crossings of those axes.
// Most detectors give a best axis for any picture, so their word alone would make all symmetric.
Prediction ConfirmedSymmetries(const cv::Mat& pixels, const Prediction& prediction);

// The columns of catalogue.csv after `image`.
inline constexpr std::array<const char*, 12> kCatalogueColumns = {
    "width",   "height", "reflection", "rotation", "group",   "axes",
    "upright", "level",  "oblique",    "local",    "centres", "score"};

// One cell for each of those columns.
//
// `group` describes the best centre: D<order> if an axis passes through it, C<order> if none does,
// or "circle"; without a centre it is D1 or "none". Upright and level mean within 10 degrees. A
// local axis spans under half of its line's way across the picture. `score` is the best of all.
std::vector<std::string> CatalogueCells(const Prediction& confirmed, cv::Size size);

}  // namespace symbench
