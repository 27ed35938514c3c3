#include "detectors/recursive_wavelet/recursive_wavelet.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/hash.h"
#include "core/map_segments.h"
#include "core/names.h"
#include "core/status_macros.h"
#include "detectors/recursive_wavelet/shipped.h"
#include "detectors/recursive_wavelet/stages.h"
#include "detectors/wavelet_sym/wavelet_sym.h"
#include "platform/file.h"

namespace symbench::detectors::recursive_wavelet {
namespace {

constexpr char kName[] = "recursive_wavelet";

struct Parts {
  Mode mode = Mode::kChecked;
  std::optional<Forest> forest{};          // The rule decides if there is none.
  std::shared_ptr<const Detector> base{};  // WaveletSym if there is none.
  std::string identity{};                  // Of the forest and the base.
  size_t max_results = 0;
};

// The pieces keep the image's identity, by which a trained base chooses its weights.
AxisFinder FinderFor(const Detector& base, Query query) {
  return [&base, query = std::move(query),
          unit = 0.0](const cv::Mat& piece) mutable -> absl::StatusOr<Group> {
    query.pixels = piece.clone();
    query.size = piece.size();
    query.primitives.clear();
    ASSIGN_OR_RETURN(Prediction found, base.Detect(query));
    SortByScore(found);
    Group group = SegmentsOf(found);
    std::erase_if(group, [](const Axis& axis) { return axis.score <= 0; });
    if (unit == 0 && !group.empty()) unit = group[0].score;
    for (Axis& axis : group) axis.score /= unit;
    return group;
  };
}

class RecursiveWavelet : public Detector {
 public:
  explicit RecursiveWavelet(Parts parts) : parts_(std::move(parts)) {}

  absl::StatusOr<Prediction> Detect(const Query& query) const override {
    const AxisFinder find =
        parts_.base ? FinderFor(*parts_.base, query) : WaveletFinder(parts_.mode);
    ASSIGN_OR_RETURN(
        const Reflections reflections,
        FindReflections(wavelet_sym::GreyIfColourless(query.pixels), find, parts_.mode));
    Prediction found = FindRotations(reflections, parts_.forest ? &*parts_.forest : nullptr);
    if (parts_.mode != Mode::kChecked) CapAtFirst(found.axes);
    SortByScore(found);
    found.axes.resize(std::min(found.axes.size(), parts_.max_results));
    found.centres.resize(std::min(found.centres.size(), parts_.max_results));
    return Rescale(std::move(found), reflections.size, query.pixels.size());
  }

  absl::StatusOr<std::string> Fingerprint(const Query& query) const override {
    if (query.fold && parts_.forest && HasSeen(*parts_.forest, query.hash, query.signature)) {
      return absl::OutOfRangeError("the forest was trained on " + query.name);
    }
    if (!parts_.base) return parts_.identity;
    ASSIGN_OR_RETURN(const std::string of_base, parts_.base->Fingerprint(query));
    return absl::StrCat(parts_.identity, " ", of_base);
  }

 private:
  // A small piece's scores exceed the whole image's, while the paper's first axis is the whole
  // image's best. So no axis may outrank that one.
  static void CapAtFirst(std::vector<Axis>& axes) {
    for (size_t i = 1; i < axes.size(); ++i) {
      if (axes[i].depth > 0) axes[i].score = std::min(axes[i].score, axes[0].score);
    }
  }

  Parts parts_;
};

std::string_view ShippedBytes(Mode mode) {
  return RecursiveWaveletFile(absl::StrCat(kModeNames[static_cast<int>(mode)], ".safetensors"));
}

absl::Status AddForest(const std::string& path, Parts& parts) {
  std::string bytes(ShippedBytes(parts.mode));
  if (!path.empty()) {
    ASSIGN_OR_RETURN(bytes, platform::ReadFile(path));
  }
  absl::StatusOr<Forest> forest = Forest::Parse(bytes);
  if (!forest.ok()) {
    return absl::InvalidArgumentError(absl::StrCat(path, ": ", forest.status().message()));
  }
  ASSIGN_OR_RETURN(const Mode trained_for, ParseMode(forest->metadata["mode"]));
  if ((trained_for == Mode::kChecked) != (parts.mode == Mode::kChecked)) {
    return absl::InvalidArgumentError(
        absl::StrCat(path, " was trained for mode=", forest->metadata["mode"]));
  }
  parts.forest = *std::move(forest);
  parts.identity = "forest " + Sha256(bytes).substr(0, 16);
  return absl::OkStatus();
}

absl::Status AddBase(const std::string& name, Device device, const DetectorLookup& lookup,
                     Parts& parts) {
  ASSIGN_OR_RETURN(const DetectorEntry* entry, lookup.find(name));
  if (!entry->info.finds_axes || entry->info.blind || entry->info.name == kName) {
    return absl::InvalidArgumentError(
        absl::StrCat("base is '", name, "'; expected another detector that finds axes in pixels"));
  }
  ASSIGN_OR_RETURN(parts.base, entry->make({.device = device}));
  absl::StrAppend(&parts.identity, " on ", lookup.version(entry->info));
  return absl::OkStatus();
}

absl::StatusOr<std::unique_ptr<Detector>> Make(const DetectorOptions& options,
                                               const DetectorLookup& lookup) {
  Parts parts{.max_results = static_cast<size_t>(options.max_results)};
  enum class Classifier { kForest, kRule };
  Classifier classifier = Classifier::kForest;
  std::string base;
  std::string weights;
  RETURN_IF_ERROR(
      ReadFields({setting::Choice("mode", parts.mode, {kModeNames.begin(), kModeNames.end()}),
                  setting::Choice("rotation", classifier, {"forest", "rule"}),
                  setting::Text("base", base), setting::Path("weights", weights)},
                 options.settings));
  if (classifier == Classifier::kForest) {
    RETURN_IF_ERROR(AddForest(weights, parts));
  } else if (!weights.empty()) {
    return absl::InvalidArgumentError("rotation=rule uses no weights");
  }
  if (!base.empty()) RETURN_IF_ERROR(AddBase(base, options.device, lookup, parts));
  return std::make_unique<RecursiveWavelet>(std::move(parts));
}

}  // namespace

absl::StatusOr<Forest> ShippedForest(Mode mode) { return Forest::Parse(ShippedBytes(mode)); }

absl::StatusOr<Mode> ParseMode(std::string_view name) {
  const auto* const found = std::ranges::find(kModeNames, name);
  if (found != kModeNames.end()) return static_cast<Mode>(found - kModeNames.begin());
  return UnknownName("mode", name, {kModeNames.begin(), kModeNames.end()});
}

DetectorEntry RecursiveWaveletEntry(const DetectorLookup& lookup) {
  return {{.name = kName,
           .summary = "Local axes and centres of ornaments (Ponse et al. 2021), checked on pixels",
           .package = "detectors/recursive_wavelet",
           .finds_centres = true,
           .trained = true,
           .cost_s = 0.4,
           .settings = {"mode", "rotation", "base", "weights"},
           .note = "Its forest is one that symbench trained, not the authors'."},
          [lookup](const DetectorOptions& options) { return Make(options, lookup); }};
}

}  // namespace symbench::detectors::recursive_wavelet
