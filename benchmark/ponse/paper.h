// The paper whose tables these experiments regenerate.

#pragma once

#include <cstdint>

namespace symbench::benchmark {

inline constexpr char kPonseCitation[] =
    "K. Ponse et al., Using Machine Learning to Detect Rotational Symmetries from Reflectional "
    "Symmetries in 2D Images, 2021";

// Of the generated scenes. Not a seed on which anything was trained or developed.
inline constexpr uint64_t kOrnamentSeed = 2026;

}  // namespace symbench::benchmark
