// The network's input in one window: how well the cues agree across each upright axis, the cues
// themselves, and where the cell lies.

#pragma once

#include "detectors/mirror_match/cues.h"

namespace symbench::mirror_match {

inline constexpr int kPlaceChannels = 8;
inline constexpr int kEvidenceChannels = kBands * kLanes + kCueChannels + kPlaceChannels;

// Fills `out`, [row, column, kEvidenceChannels] for the window's cells. The agreement is 0 unless
// `matching` includes the cues.
void GatherEvidence(const Look& look, const Window& window, Matching matching, float* out);

}  // namespace symbench::mirror_match
