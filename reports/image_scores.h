// One evaluation's scores, image by image.

#pragma once

#include <string>
#include <vector>

#include "core/result.pb.h"

namespace symbench::reports {

// The column `image`, then one for each measure, at full precision.
std::string ImageScoresCsv(const pb::Evaluation& evaluation);

// The file that PIX2PER's scorer writes, with its column names and its last row AVERAGE.
// `file_names` are the images' own, in order. The evaluation must hold the metric wf1.
std::string Pix2perScorerCsv(const pb::Evaluation& evaluation,
                             const std::vector<std::string>& file_names);

// Whether a file is one of those two, with no column added.
bool IsImageScoresCsv(std::string_view content);

}  // namespace symbench::reports
