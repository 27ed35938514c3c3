// What a heat map is a map of.

#pragma once

namespace symbench {

enum class Symmetry {
  kReflection,  // Mirror axes.
  kRotation,    // Rotation centres.
};

}  // namespace symbench
