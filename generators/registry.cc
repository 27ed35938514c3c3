#include "generators/registry.h"

#include "generators/mirrored_scenes.h"
#include "generators/ornaments/dataset.h"

namespace symbench::generators {

const std::vector<GeneratedSet>& AllGeneratedSets() {
  static const auto& sets = *new std::vector<GeneratedSet>{
      {"mirrored_scenes", "100 scenes of mirrored objects in clutter",
       [] { return MirroredScenes({}, 100); }},
      {"ornament_scenes", "105 rosettes, friezes, wallpapers and negatives, with axes and centres",
       [] { return OrnamentScenes({}, 105); }},
  };
  return sets;
}

}  // namespace symbench::generators
