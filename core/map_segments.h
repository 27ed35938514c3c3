// The one step that converts a map of evidence into segments, so that every detector that gives
// only a map is treated alike.

#pragma once

#include <vector>

#include "core/prediction.h"

namespace symbench {

// Up to `max_count` straight ridges of the map, best first.
//
// On a copy at most 128 cells long, it repeatedly takes the segment along which the map most
// exceeds half its peak (later a quarter), centres it on its ridge, and wipes that ridge out.
// Wiped cells neither help nor hinder later segments, so crossing axes stay whole. The score is
// the map's mean along the segment times the root of its length over the image's diagonal.
// A blank or constant map has no ridges.
std::vector<Axis> MapToSegments(const cv::Mat1f& map, int max_count = 10);

// The prediction's own axes if it has any or they are complete, else those of its map.
std::vector<Axis> SegmentsOf(const Prediction& prediction);

}  // namespace symbench
