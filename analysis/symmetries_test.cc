#include "analysis/symmetries.h"

#include "gtest/gtest.h"

namespace symbench::analysis {
namespace {

TEST(SummariseSymmetries, ACentreIsDihedralOnlyWithAnAxisThroughIt) {
  Prediction confirmed{.axes = {{{{10, 10}, {30, 30}}, 0.25}},
                       .centres = {{{150, 50}, 40, 5, 0.5}}};
  const SymmetrySummary cyclic = SummariseSymmetries(confirmed, {200, 100});
  EXPECT_EQ(cyclic.group, "C5");
  EXPECT_EQ(cyclic.oblique_axes, 1);
  EXPECT_EQ(cyclic.local_axes, 1);
  EXPECT_EQ(cyclic.score, 0.5);

  confirmed.axes.push_back({{{150, 10}, {150, 90}}, 0.2});
  const SymmetrySummary dihedral = SummariseSymmetries(confirmed, {200, 100});
  EXPECT_EQ(dihedral.group, "D5");
  EXPECT_EQ(dihedral.vertical_axes, 1);
  EXPECT_EQ(dihedral.horizontal_axes, 0);
  EXPECT_EQ(dihedral.local_axes, 1);
}

}  // namespace
}  // namespace symbench::analysis
