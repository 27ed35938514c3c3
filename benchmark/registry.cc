#include "benchmark/registry.h"

#include "benchmark/michaelsen/experiments.h"
#include "benchmark/own/experiments.h"
#include "benchmark/pix2per/experiments.h"
#include "benchmark/ponse/experiments.h"
#include "benchmark/seo/experiments.h"
#include "benchmark/suchan/experiments.h"
#include "core/names.h"

namespace symbench::benchmark {

const std::vector<Experiment>& AllExperiments() {
  // One a line, so that adding an experiment adds a line.
  // clang-format off
  static const auto& experiments = *new std::vector<Experiment>{
      Pix2perTable2(),
      Pix2perTable3(),
      Pix2perFigure3(),
      Pix2perTable1(),
      MirrorMatchLead(),
      RotatedPhotos(),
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

}  // namespace symbench::benchmark
