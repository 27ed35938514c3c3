#include "detectors/recursive_wavelet/recursive_wavelet.h"

#include "core/status_matchers.h"
#include "detectors/recursive_wavelet/training.h"
#include "generators/ornaments/dataset.h"
#include "platform/scratch_folder.h"

namespace symbench::detectors::recursive_wavelet {
namespace {

// Gives the vertical middle line of whatever it is shown, with a score far from WaveletSym's.
class MiddleLine : public Detector {
  absl::StatusOr<Prediction> Detect(const Query& query) const override {
    const Point corner = Frame(query.size).br();
    return Prediction{.axes = {{{{corner.x / 2, 0}, {corner.x / 2, corner.y}}, 1e-6}}};
  }
};

absl::StatusOr<const DetectorEntry*> FindMiddleLine(std::string_view /*name*/) {
  static const DetectorEntry entry{
      .make = [](const DetectorOptions&) { return std::make_unique<MiddleLine>(); }};
  return &entry;
}

absl::StatusOr<std::unique_ptr<Detector>> Make(std::map<std::string, std::string> settings) {
  return RecursiveWaveletEntry({FindMiddleLine, [](const DetectorInfo&) { return std::string(); }})
      .make({.settings = std::move(settings)});
}

datasets::Sample Scene(generators::OrnamentKind kind) {
  return *generators::OrnamentScenes({.kinds = {kind}}, 1).value()->Load(0);
}

Prediction Detect(std::map<std::string, std::string> settings, const cv::Mat& pixels) {
  return Make(std::move(settings)).value()->Detect({pixels, pixels.size()}).value();
}

TEST(RecursiveWavelet, FindsARosettesCentreOrderAndRadiusWithOrWithoutMirrors) {
  for (const generators::OrnamentKind kind :
       {generators::OrnamentKind::kDihedral, generators::OrnamentKind::kCyclic}) {
    const datasets::Sample scene = Scene(kind);
    const Centre& truth = scene.truth.centres.at(0);
    const Prediction found = Detect({}, *scene.image.Pixels());
    ASSERT_FALSE(found.centres.empty());
    // Two pixels of the check's finest level.
    EXPECT_LT(cv::norm(found.centres[0].position - truth.position), 4);
    EXPECT_EQ(found.centres[0].order, truth.order);
    EXPECT_NEAR(found.centres[0].radius_px, truth.radius_px, 0.2 * truth.radius_px);
  }
}

TEST(RecursiveWavelet, FindsNoCentreWhereAxesMerelyCrossOrThereAreNone) {
  for (const generators::OrnamentKind kind :
       {generators::OrnamentKind::kCrossing, generators::OrnamentKind::kNone}) {
    EXPECT_THAT(Detect({}, *Scene(kind).image.Pixels()).centres, testing::IsEmpty());
  }
}

TEST(RecursiveWavelet, WrapsAnyDetectorAndKeepsTheWholeImagesAxisFirst) {
  const Prediction found = Detect({{"base", "any"}, {"mode", "repaired"}}, cv::Mat1b(100, 161, 9));
  ASSERT_EQ(found.axes.size(), 7);
  EXPECT_EQ(found.axes[0], (Axis{{{80, 0}, {80, 99}}, 1, 0}));
  EXPECT_EQ(found.axes[6].depth, 2);
}

TEST(RecursiveWavelet, EveryModeTakesDegenerateImages) {
  for (const std::string_view mode : kModeNames) {
    for (const cv::Size size : {cv::Size(1, 1), {3, 2000}, {2, 2}, {120, 120}}) {
      EXPECT_THAT(Detect({{"mode", std::string(mode)}}, cv::Mat1b(size, 7)).centres,
                  testing::IsEmpty());
    }
  }
}

TEST(RecursiveWavelet, ARetrainedForestDeclinesToBeScoredOnItsOwnImages) {
  ASSERT_OK_AND_ASSIGN(const datasets::DatasetPtr scenes, generators::OrnamentScenes({}, 3));
  ASSERT_OK_AND_ASSIGN(const auto forest, TrainForest(*scenes, Mode::kChecked, 1));
  const platform::ScratchFolder folder;
  const std::string path = folder.Write("forest.safetensors", forest.Serialise());
  ASSERT_OK_AND_ASSIGN(const auto detector, Make({{"weights", path}}));
  const std::string seen = scenes->Load(1)->image.Hash();
  EXPECT_TRUE(absl::IsOutOfRange(detector->Fingerprint({.hash = seen, .fold = 1}).status()));
  EXPECT_OK(detector->Fingerprint({.hash = seen}));
  EXPECT_NE(detector->Fingerprint({}), Make({}).value()->Fingerprint({}));
  EXPECT_THAT(Make({{"weights", path}, {"mode", "faithful"}}), FailsWith("mode=checked"));
}

TEST(RecursiveWavelet, BadSettingsAreNamed) {
  EXPECT_THAT(Make({{"mode", "faithfull"}}), FailsWith("'faithful'"));
  EXPECT_THAT(Make({{"rotation", "tree"}}), FailsWith("'forest'"));
  const platform::ScratchFolder folder;
  EXPECT_THAT(Make({{"weights", folder.Write("w.bin", "text")}}), FailsWith("w.bin"));
}

}  // namespace
}  // namespace symbench::detectors::recursive_wavelet
