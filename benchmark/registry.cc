#include "benchmark/registry.h"

#include "benchmark/axes/reflection_table1.h"
#include "benchmark/axes/rotation_centres.h"
#include "benchmark/axes/rotation_table2_3.h"
#include "benchmark/axes/rotation_table4.h"
#include "benchmark/human/experiments.h"
#include "benchmark/mirrored_scenes.h"
#include "benchmark/neural/heatmap_f1.h"
#include "benchmark/neural/pix2per_table3.h"
#include "benchmark/own/experiments.h"
#include "benchmark/pix2per_figure3.h"
#include "benchmark/pix2per_table2.h"
#include "benchmark/synthetic/experiments.h"
#include "core/names.h"

namespace symbench {

const std::vector<Experiment>& AllExperiments() {
  // One a line, so that adding an experiment adds a line.
  // clang-format off
  static const auto& experiments = *new std::vector<Experiment>{
      Pix2perTable2(),
      Pix2perTable3(),
      Pix2perFigure3(),
      Pix2perTable1(),
      MirrorMatchLead(),
      TurnedPhotos(),
      MirroredScenesExperiment(),
      HeatmapF1Experiment(),
      ReflectionTable1(),
      RotationTable2And3(),
      RotationTable4(),
      RotationCentresExperiment(),
      GestaltTable2(),
      GestaltTable3And4(),
      GestaltHierarchy(),
      Breakdown(),
      HumanAgreement(),
      Pix2perAnnotators(),
      SemanticTable3(),
      SemanticTable4(),
  };
  // clang-format on
  return experiments;
}

absl::StatusOr<const Experiment*> FindExperiment(std::string_view name) {
  return FindByName("experiment", name, AllExperiments(), &Experiment::name);
}

}  // namespace symbench
