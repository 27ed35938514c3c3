#include "detectors/registry.h"

#include <map>

#include "core/names.h"
#include "detectors/blind/centre_line.h"
#include "detectors/blind/label_prior.h"
#include "detectors/cicconet/cicconet.h"
#include "detectors/gestalt/gestalt.h"
#include "detectors/loy/loy.h"
#include "detectors/mirror_match/mirror_match.h"
#include "detectors/mirror_match/recipe.h"
#include "detectors/networks/detector.h"
#include "detectors/recursive_wavelet/recursive_wavelet.h"
#include "detectors/wavelet_sym/wavelet_sym.h"
#include "platform/hub.h"

namespace symbench::detectors {

std::string_view DefaultDetector() {
  return platform::FindHubModel(mirror_match::kBackbone).ok() ? mirror_match::kName
                                                              : mirror_match::kFastName;
}

const std::vector<DetectorEntry>& AllDetectors() {
  // One a line, so that adding a detector adds a line.
  // clang-format off
  static const auto& detectors = *new std::vector<DetectorEntry>{
      loy::LoyEntry(),
      wavelet_sym::WaveletSymEntry(),
      wavelet_sym::WaveletSymOriginalEntry(),
      cicconet::CicconetEntry(),
      recursive_wavelet::RecursiveWaveletEntry({FindDetector, DetectorVersion}),
      gestalt::GestaltEntry(),
      networks::UNetEntry(),
      networks::DensePerceptronEntry(),
      networks::ResNet50Entry(),
      networks::PmcNetEntry(),
      networks::EquiSymEntry(),
      networks::Dinov2Entry(),
      mirror_match::MirrorMatchEntry(),
      mirror_match::MirrorMatchFastEntry(),
      blind::CentreLineEntry(),
      blind::LabelPriorEntry(),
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

}  // namespace symbench::detectors
