// PIX2PER: 200 paintings and 200 photographs with the mirror axes that 901 people saw in them
// (Muradás Odriozola, Koßmann, Tuytelaars and Wagemans, Vision Research 245, 108825, 2026).

#pragma once

#include <array>
#include <filesystem>

#include "absl/status/statusor.h"
#include "datasets/dataset.h"

namespace symbench::datasets {

inline constexpr int kPix2perImages = 400;

// Whether the folder is laid out as images/images_{art,nat} and labels/{art,nat}.
bool IsPix2per(const std::filesystem::path& folder);

// Opens the set or a part of it, with the subsets "art" and "natural". Image i of a complete
// subset sorted by bytes is in fold i mod 5, and keeps that fold in a part. An image without its
// labels, or labels without their image, is an error.
absl::StatusOr<DatasetPtr> OpenPix2per(const std::filesystem::path& folder);

// The paper's WF1 of one participant, on art, on natural images and on all; and why we have none.
inline constexpr std::array kOnePerson = {0.388, 0.397, 0.392};
inline constexpr char kNoSingleBoxes[] = "The boxes of single participants are not published.";

}  // namespace symbench::datasets
