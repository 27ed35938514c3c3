#include "detectors/registry.h"

#include <map>

#include "core/names.h"
#include "detectors/blind/centre_line.h"
#include "detectors/blind/label_prior.h"
#include "detectors/cicconet/cicconet.h"
#include "detectors/gestalt/gestalt.h"
#include "detectors/loy/loy.h"
#include "detectors/mirror_match/design.h"
#include "detectors/mirror_match/mirror_match.h"
#include "detectors/neural/neural.h"
#include "detectors/recursive_wavelet/recursive_wavelet.h"
#include "detectors/wavelet_sym/wavelet_sym.h"
#include "io/hub/hub.h"

namespace symbench {

std::string_view DefaultDetector() {
  return FindHubModel(mirror_match::kBackbone).ok() ? mirror_match::kName : mirror_match::kFastName;
}

const std::vector<DetectorEntry>& AllDetectors() {
  // One a line, so that adding a detector adds a line.
  // clang-format off
  static const auto& detectors = *new std::vector<DetectorEntry>{
      LoyEntry(),
      WaveletSymEntry(),
      WaveletSymOriginalEntry(),
      CicconetEntry(),
      RecursiveWaveletEntry({FindDetector, DetectorVersion}),
      GestaltEntry(),
      UNetEntry(),
      DensePerceptronEntry(),
      ResNet50Entry(),
      PmcNetEntry(),
      EquiSymEntry(),
      MirrorMatchEntry(),
      MirrorMatchFastEntry(),
      CentreLineEntry(),
      LabelPriorEntry(),
  };
  // clang-format on
  return detectors;
}

absl::StatusOr<const DetectorEntry*> FindDetector(std::string_view name) {
  return FindByName("detector", name, AllDetectors(),
                    [](const DetectorEntry& entry) { return entry.info.name; });
}

std::string DetectorVersion(const DetectorInfo& info) {
  std::map<std::string, std::string> digests = {
#include "detectors/digests.inc"
  };
  return digests[info.package];
}

}  // namespace symbench
