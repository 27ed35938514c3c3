#include "generators/registry.h"

#include "generators/mirrored_scenes.h"

namespace symbench {

const std::vector<GeneratedSet>& AllGeneratedSets() {
  static const auto& sets = *new std::vector<GeneratedSet>{
      {"mirrored_scenes", "100 scenes of mirrored objects in clutter",
       [] { return MirroredScenes({}, 100); }},
  };
  return sets;
}

}  // namespace symbench
