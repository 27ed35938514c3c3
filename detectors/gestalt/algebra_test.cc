#include "detectors/gestalt/algebra.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include "core/random.h"
#include "gtest/gtest.h"

namespace symbench::detectors::gestalt {
namespace {

using Parts = std::vector<Gestalt>;

struct Law {
  std::string name{};
  std::function<Gestalt(const Parts&)> apply{};
  Parts perfect{};
  // The operation's own reorderings of its parts.
  std::vector<std::vector<int>> orders{};
};

Gestalt At(Point position, double orientation_rad) { return {position, 10, orientation_rad}; }

Parts Pentagon() {
  Parts parts(5);
  for (int i = 0; i < 5; ++i)
    parts[i] = At(5 / std::sin(kPi / 5) * Direction(0.4 * kPi * i), 0.4 * kPi * i + 0.3);
  return parts;
}

std::vector<Law> Laws() {
  return {
      {"Reflection",
       [](const Parts& p) { return Reflection(p[0], p[1]); },
       {At({0, 0}, 0.3), At({10, 0}, -0.3)},
       {{1, 0}}},
      {"Parallel",
       [](const Parts& p) { return Parallel(p[0], p[1]); },
       {At({0, 0}, 0), At({0, 2.5}, kPi)},
       {{1, 0}}},
      {"Prolongation",
       Prolongation,
       {At({3, 4}, 1), At({3, 4}, 1), At({3, 4}, 1 + kPi)},
       {{1, 0, 2}, {1, 2, 0}}},
      {"Frieze",
       Frieze,
       {At({0, 0}, 1), At({6, 8}, 1), At({12, 16}, 1), At({18, 24}, 1)},
       {{3, 2, 1, 0}}},
      {"Rotation", Rotation, Pentagon(), {{1, 2, 3, 4, 0}, {4, 3, 2, 1, 0}}},
      {"Lattice",
       [](const Parts& p) { return Lattice(p, 3); },
       {At({0, 0}, 1), At({10, 0}, 1), At({20, 0}, 1), At({0, 10}, 1), At({10, 10}, 1),
        At({20, 10}, 1)},
       {{3, 4, 5, 0, 1, 2}, {2, 1, 0, 5, 4, 3}}},
  };
}

Parts Disturbed(Parts parts, double amount, Random& random) {
  for (Gestalt& g : parts) {
    g.position += Point{random.Normal(), random.Normal()} * 10 * amount;
    g.scale_px *= std::exp(random.Normal() * amount);
    g.orientation_rad += random.Normal() * amount;
    g.assessment = std::exp(-random.Uniform() * amount);
  }
  return parts;
}

void ExpectSame(const Gestalt& a, const Gestalt& b) {
  EXPECT_LT(cv::norm(a.position - b.position), 1e-9);
  EXPECT_NEAR(a.scale_px, b.scale_px, 1e-9);
  EXPECT_NEAR(std::cos(a.periodicity * (a.orientation_rad - b.orientation_rad)), 1, 1e-9);
  EXPECT_NEAR(a.assessment, b.assessment, 1e-9);
}

class Algebra : public testing::TestWithParam<Law> {
 protected:
  const Law& law = GetParam();
  Random random{1};
};

TEST_P(Algebra, APerfectArrangementIsAssessed1AndADisturbedOneLess) {
  EXPECT_NEAR(law.apply(law.perfect).assessment, 1, 1e-12);
  double slightly = 0;
  double badly = 0;
  for (int trial = 0; trial < 100; ++trial) {
    slightly += law.apply(Disturbed(law.perfect, 0.02, random)).assessment / 100;
    badly += law.apply(Disturbed(law.perfect, 2, random)).assessment / 100;
  }
  EXPECT_GT(slightly, 0.9);
  EXPECT_LT(slightly, 1);
  EXPECT_LT(badly, 0.15);
}

TEST_P(Algebra, AnyPartsGiveAGestaltOfTheDomain) {
  for (int trial = 0; trial < 500; ++trial) {
    Parts parts = Disturbed(law.perfect, random.Uniform(0, 8), random);
    if (trial % 3 == 0) std::ranges::fill(parts, parts[0]);
    if (trial % 5 == 0) parts[1].assessment = 0;
    const Gestalt g = law.apply(parts);
    EXPECT_TRUE(g.assessment >= 0 && g.assessment <= 1) << g.assessment;
    EXPECT_TRUE(g.scale_px > 0 &&
                std::isfinite(g.scale_px + g.orientation_rad + g.position.x + g.position.y));
  }
}

TEST_P(Algebra, ItsOwnReorderingsGiveTheSameGestalt) {
  for (int trial = 0; trial < 50; ++trial) {
    const Parts parts = Disturbed(law.perfect, 0.1, random);
    for (const std::vector<int>& order : law.orders) {
      Parts reordered;
      for (const int i : order) reordered.push_back(parts[i]);
      ExpectSame(law.apply(reordered), law.apply(parts));
    }
  }
}

TEST_P(Algebra, ItCommutesWithSimilarities) {
  for (int trial = 0; trial < 100; ++trial) {
    const double zoom = std::exp(random.Normal());
    const double rotation = random.Uniform(-7, 7);
    const double mirror = trial % 2 ? -1 : 1;
    const Point shift{random.Normal(0, 100), random.Normal(0, 100)};
    const auto moved = [&](Gestalt g) {
      g.position = zoom * (g.position.x * Direction(rotation) +
                           mirror * g.position.y * Direction(rotation + kPi / 2)) +
                   shift;
      g.scale_px *= zoom;
      g.orientation_rad = mirror * g.orientation_rad + rotation;
      return g;
    };
    Parts parts = Disturbed(law.perfect, 0.1, random);
    const Gestalt whole = law.apply(parts);
    std::ranges::transform(parts, parts.begin(), moved);
    ExpectSame(law.apply(parts), moved(whole));
  }
}

TEST_P(Algebra, APartTurnedByItsPeriodIsTheSameAndAnotherPeriodicityNeverFits) {
  Parts parts = Disturbed(law.perfect, 0.1, random);
  const Gestalt whole = law.apply(parts);
  parts[0].orientation_rad += kPi;
  ExpectSame(law.apply(parts), whole);
  parts[0].periodicity = 3;
  EXPECT_EQ(law.apply(parts).assessment, 0);
}

INSTANTIATE_TEST_SUITE_P(, Algebra, testing::ValuesIn(Laws()),
                         [](const auto& law) { return law.param.name; });

TEST(Reflection, MatchesACaseWorkedByHand) {
  // m = 20, so Q(d / m) = Q(2) = exp(-0.5) and Z = Q(4) = exp(-2.25). The mismatch is 90 degrees,
  // so A_6 = 1/64. I = 0.5.
  const Gestalt g = Reflection({{0, 0}, 10, kPi / 4, 2, 0.25}, {{40, 0}, 40, 0});
  ExpectSame(g, {{20, 0}, 60, kPi / 2, 2, std::pow(std::exp(-2.75) / 128, 0.25)});
}

TEST(Prolongation, PiecesEndToEndLoseOnlyByTheirGap) {
  ExpectSame(Prolongation(Parts{At({0, 0}, 0), At({10, 0}, 0)}),
             {{5, 0}, 20, 0, 2, std::exp(-0.5 / 4)});
}

}  // namespace
}  // namespace symbench::detectors::gestalt
