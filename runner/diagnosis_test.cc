#include "runner/diagnosis.h"

#include <functional>

#include "core/status_matchers.h"

namespace symbench::runner {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// Knows the truth, and spoils it.
class Spoiler : public Detector {
 public:
  using Spoil = std::function<Prediction(const Truth&)>;
  explicit Spoiler(Spoil spoil) : spoil_(std::move(spoil)) {}

  absl::StatusOr<Prediction> Detect(const Query& query) const override {
    return spoil_(CheckScenes()->Load(std::stoi(query.name.substr(6)))->truth);
  }

 private:
  Spoil spoil_;
};

Diagnosis Of(const Spoiler::Spoil& spoil) {
  return Diagnose({{.name = "mine"}, "", std::make_shared<Spoiler>(spoil), 10}, *CheckScenes(), 1);
}

Prediction Axes(const Truth& truth) { return {.axes = {{truth.axes[0].segment}}}; }

TEST(Diagnose, NamesEachSlipOfCoordinatesInAxesAndInCentres) {
  const std::vector<std::pair<std::string, Point (*)(Point)>> faults = {
      {"x and y are swapped: x is", [](Point p) { return Point(p.y, p.x); }},
      {"upside down", [](Point p) { return Point(p.x, 223 - p.y); }},
      {"x is mirrored", [](Point p) { return Point(319 - p.x, p.y); }},
      {"in [0, 1]", [](Point p) { return Point(p.x / 320, p.y / 224); }},
      {"origin", [](Point p) { return p - Point(160, 112); }},
      {"x is about 0.70 and y about 1.00", [](Point p) { return Point(0.7 * p.x, p.y); }}};
  for (const auto& [advice, fault] : faults) {
    const auto axes = [&](const Truth& truth) {
      return Prediction{
          .axes = {{{fault(truth.axes[0].segment.a), fault(truth.axes[0].segment.b)}}}};
    };
    const auto centres = [&](const Truth& truth) {
      return Prediction{.centres = {{fault(Midpoint(truth.axes[0].segment))}}};
    };
    EXPECT_THAT(Of(axes).faults, ElementsAre(HasSubstr(advice)));
    EXPECT_THAT(Of(centres).faults, ElementsAre(HasSubstr(advice)));
  }
}

TEST(Diagnose, AccusesNeitherASoundDetectorNorAWeakOne) {
  EXPECT_THAT(Of(Axes).faults, IsEmpty());
  EXPECT_EQ(Of(Axes).hits, 16);
  EXPECT_THAT(Of([](const Truth&) { return Prediction{}; }).faults, IsEmpty());
  EXPECT_THAT(
      Of([](const Truth&) { return Prediction{.axes = {{{{160, 0}, {160, 223}}}}}; }).faults,
      IsEmpty());
}

TEST(Diagnose, NamesAWrongSizeOrRangeAndAnswersThatVary) {
  const auto map = [](cv::Size size, float value) {
    return Of([=](const Truth&) { return Prediction{.map = cv::Mat1f(size, value)}; }).faults;
  };
  EXPECT_THAT(map({224, 320}, 0.1), ElementsAre(HasSubstr("size")));
  EXPECT_THAT(map({320, 224}, 0.9), ElementsAre(HasSubstr("inverted")));
  EXPECT_THAT(map({320, 224}, 1.0 / 255), ElementsAre(HasSubstr("no map reaches")));
  double drift = 0;
  const auto drifting = [&](const Truth& truth) {
    Prediction prediction = Axes(truth);
    prediction.axes[0].segment.a.x += drift += 0.01;
    prediction.axes[0].score = -1;
    return prediction;
  };
  EXPECT_THAT(Of(drifting).faults, ElementsAre(HasSubstr("negative"), HasSubstr("asked again")));
}

}  // namespace
}  // namespace symbench::runner
