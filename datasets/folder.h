// A user's own data set: images/, with any of axes.csv (image,x1,y1,x2,y2[,votes,width]),
// centres.csv (image,x,y[,radius,order]), ratings.csv (ratings.h) and boxes.csv (boxes.h). Without
// axes.csv, the axes are the consensus of the boxes.

#pragma once

#include <filesystem>

#include "absl/status/statusor.h"
#include "datasets/dataset.h"

namespace symbench::datasets {

bool IsOwnFolder(const std::filesystem::path& folder);

// Image i in the order of names is in fold i mod 5. An image with no rows has no symmetry. A row
// for an image that is not there, or an axis wholly outside its image, is an error.
absl::StatusOr<DatasetPtr> OpenOwnFolder(const std::filesystem::path& folder);

}  // namespace symbench::datasets
