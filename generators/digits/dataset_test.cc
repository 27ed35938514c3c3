#include "generators/digits/dataset.h"

#include "core/status_matchers.h"
#include "io/csv.h"
#include "platform/scratch_folder.h"

namespace symbench::generators {
namespace {

TEST(DigitFolder, ListsEveryElementAndHoldsTheSameBytesWithOneThreadOrTwo) {
  const platform::ScratchFolder scratch;
  ASSERT_OK(WriteDigitFolder({}, 1, 2, {scratch / "one", 1}));
  ASSERT_OK(WriteDigitFolder({}, 1, 2, {scratch / "two", 2}));
  for (const char* file : {"axes.csv", "elements.csv", "images/digits_0001.png"}) {
    ASSERT_OK_AND_ASSIGN(const std::string bytes, platform::ReadFile(scratch / "one" / file));
    EXPECT_TRUE(bytes == *platform::ReadFile(scratch / "two" / file)) << file;
  }
  ASSERT_OK_AND_ASSIGN(
      const io::CsvTable table,
      io::CsvTable::Read(scratch / "one" / "elements.csv", {"image", "type", "h13"}));
  const DigitScene first = MakeDigitScene({}, 1, 0);
  EXPECT_EQ(table.rows(), first.elements.size() + MakeDigitScene({}, 1, 1).elements.size());
  EXPECT_EQ(*table.Number(0, "h13"), first.elements[0].homography(0, 2));
}

TEST(DigitOptionsFrom, FallsBackOnlyWhereAFolderIsAbsent) {
  const platform::ScratchFolder scratch;
  ASSERT_OK_AND_ASSIGN(const DigitOptions options, DigitOptionsFrom(scratch.path()));
  EXPECT_EQ(options.glyphs, DrawnGlyphs());
  EXPECT_EQ(options.textures, nullptr);
  scratch.Write("mnist/t10k-images-idx3-ubyte.gz", "");
  EXPECT_THAT(DigitOptionsFrom(scratch.path()), FailsWith("cut off"));
}

}  // namespace
}  // namespace symbench::generators
