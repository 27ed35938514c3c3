// The network's input in one window: how well the cues agree across each vertical axis, the cues
// themselves, and where the cell lies.

#pragma once

#include "detectors/mirror_match/cues.h"

namespace symbench::detectors::mirror_match {

inline constexpr int kPlaceChannels = 8;
inline constexpr int kEvidenceChannels = kBands * kLanes + kCueChannels + kPlaceChannels;

// Fills `out`, [row, column, kEvidenceChannels] for the window's cells. The agreement is 0 unless
// `matching` includes the cues.
void GatherEvidence(const Features& features, const Window& window, Matching matching, float* out);

}  // namespace symbench::detectors::mirror_match
