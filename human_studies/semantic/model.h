// The measuring half of Suchan et al.'s semantic model: it finds an image's patches and objects,
// and says how alike those are that lie opposite each other. symmetry.pl does the judging.

#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "human_studies/semantic/scene.h"
#include "human_studies/semantic/view.h"
#include "human_studies/semantic/wordnet.h"
#include "runner/cache.h"

namespace symbench::human_studies::semantic {

inline constexpr std::string_view kFeatureModel = "timm/resnet18.a1_in1k";
inline constexpr std::string_view kObjectModel = "facebook/detr-resnet-50";

struct SemanticOptions {
  int search_side_px = 320;    // The longer side at which selective search runs.
  int crop_side_px = 64;       // At which elements are compared.
  int half_height_px = 224;    // At which the two halves are compared, each half as wide.
  int detector_side_px = 800;  // The shorter side that DETR is given; its library's default.
  // Elements that diverge by more are not compared, and such pairs of patches not listed.
  double max_divergence = 0.1;
};

// Networks are loaded when a result is first missing from the cache. Methods may be called from
// several threads at once.
class SemanticModel {
 public:
  static absl::StatusOr<std::unique_ptr<SemanticModel>> Open(const SemanticOptions& options,
                                                             runner::Cache cache);
  ~SemanticModel();

  // Unavailable, with the command that gets it, where a network is absent. The methods that need
  // it then fail so.
  absl::Status HasFeatures() const;
  absl::Status HasObjects() const;

  const WordNet& wordnet() const { return wordnet_; }

  // What DETR finds with a probability of 0.7 or more, from left to right.
  absl::StatusOr<std::vector<SceneElement>> FindObjects(const io::Image& image) const;

  // The facts about the 400 largest distinct boxes of selective search in the view.
  absl::StatusOr<std::string> PatchFacts(const View& view) const;

  // The facts about those elements whose centres the view shows; they are given in the image's
  // coordinates. Objects need no network, and without one their perceptual similarity is unknown.
  absl::StatusOr<std::string> FactsAbout(ElementKind kind,
                                         const std::vector<SceneElement>& elements,
                                         const View& view) const;

  // The paper's fs1: the cosine between one half and the other, mirrored, at five depths.
  absl::StatusOr<std::vector<double>> CompareHalves(const View& view) const;

 private:
  class LazyNetwork;

  SemanticModel(const SemanticOptions& options, runner::Cache cache, WordNet wordnet);

  absl::StatusOr<std::string> Cached(
      const std::vector<std::string_view>& inputs,
      const std::function<absl::StatusOr<std::string>()>& compute) const;

  // `elements` are in the view's coordinates.
  absl::StatusOr<std::string> Describe(ElementKind kind, std::vector<SceneElement> elements,
                                       const View& view) const;
  absl::Status CompareAppearances(ElementKind kind, const View& view,
                                  std::vector<SceneElement>& elements,
                                  std::vector<Structure>& structures) const;

  SemanticOptions options_;
  runner::Cache cache_;
  WordNet wordnet_;
  std::unique_ptr<LazyNetwork> features_;
  std::unique_ptr<LazyNetwork> objects_;
};

}  // namespace symbench::human_studies::semantic
