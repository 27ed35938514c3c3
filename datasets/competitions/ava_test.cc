// AVA's real label file, with whichever of its images are present.

#include <cstdlib>

#include "core/status_matchers.h"
#include "datasets/competitions/matlab_sets.h"

namespace symbench::datasets {
namespace {

TEST(Ava, Has253LabelsOfOneAxisInsideEachImage) {
  ASSERT_OK_AND_ASSIGN(const DatasetPtr set,
                       OpenAva(std::filesystem::path(std::getenv("SYMBENCH_DATA")) / "ava"));
  EXPECT_EQ(set->size() + set->info().absent.size(), 253);
  for (int i = 0; i < set->size(); ++i) {
    ASSERT_OK_AND_ASSIGN(const Sample sample, set->Load(i));
    ASSERT_EQ(sample.truth.axes.size(), 1);
    const Segment& axis = sample.truth.axes[0].segment;
    // With x and y swapped, a long axis would leave any image that is not square.
    EXPECT_GT(Length(Clip(axis, Frame(sample.truth.size)).value_or(Segment{})), 0.95 * Length(axis))
        << set->info().items[i].name;
  }
}

}  // namespace
}  // namespace symbench::datasets
