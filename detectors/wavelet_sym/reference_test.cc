// The original mode against the five best axes that the authors' program, run under GNU Octave,
// gives for each of twelve PIX2PER images.

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "core/status_matchers.h"
#include "detectors/wavelet_sym/wavelet_sym.h"
#include "io/csv.h"
#include "io/image.h"

namespace symbench::detectors::wavelet_sym {
namespace {

// Ranks are not compared, since near ties can swap. The scores differ by up to 0.8 % because the
// authors decide colour bins in floating point.
MATCHER_P(Reproduces, expected, "") {
  const auto ends_match = [&](Point a, Point b) {
    return std::max(cv::norm(a - expected.segment.a), cv::norm(b - expected.segment.b)) <= 1;
  };
  return std::abs(arg.score / expected.score - 1) <= 0.02 &&
         (ends_match(arg.segment.a, arg.segment.b) || ends_match(arg.segment.b, arg.segment.a));
}

TEST(WaveletSymOriginal, HasEachOfTheAuthorsAxesAmongItsBestTen) {
  const std::filesystem::path data = std::getenv("SYMBENCH_DATA");
  const std::filesystem::path reference = std::getenv("SYMBENCH_REFERENCE");
  ASSERT_OK_AND_ASSIGN(const io::CsvTable table,
                       io::CsvTable::Read(reference / "wavelet_sym_axes.csv",
                                          {"image", "x1", "y1", "x2", "y2", "score"}));
  ASSERT_EQ(table.rows(), 60);
  std::map<std::string, std::vector<Axis>> found;
  for (int row = 0; row < table.rows(); ++row) {
    const std::string image = table.Text(row, "image");
    if (!found.contains(image)) {
      ASSERT_OK_AND_ASSIGN(const io::Image loaded,
                           io::Image::Read(data / "pix2per/images" / image));
      ASSERT_OK_AND_ASSIGN(const cv::Mat pixels, loaded.Pixels());
      found[image] = WaveletSym(pixels, {.mode = WaveletSymMode::kOriginal});
    }
    const auto number = [&](const std::string& column) {
      return table.Number(row, column).value();
    };
    const Axis expected{{{number("x1"), number("y1")}, {number("x2"), number("y2")}},
                        number("score")};
    EXPECT_THAT(found[image], testing::Contains(Reproduces(expected))) << image << ", row " << row;
  }
}

}  // namespace
}  // namespace symbench::detectors::wavelet_sym
