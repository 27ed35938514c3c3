#include "io/map_file.h"

#include <array>
#include <cmath>
#include <cstdlib>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/random.h"
#include "core/status_matchers.h"
#include "io/image.h"
#include "opencv2/imgproc.hpp"
#include "platform/scratch_folder.h"

namespace symbench::io {
namespace {

absl::StatusOr<cv::Mat1f> Read(const std::string& name, const std::string& content,
                               cv::Size size = {3, 2}) {
  const platform::ScratchFolder folder;
  return ReadMap(folder.Write(name, content), size);
}

template <typename T>
std::string Npy(const std::string& type, const std::string& order, const std::string& shape,
                const std::vector<T>& values) {
  const std::string header = absl::StrCat("{'descr': '", type, "', 'fortran_order': ", order,
                                          ", 'shape': (", shape, "), }\n");
  return std::string("\x93NUMPY\x01\x00", 8) + static_cast<char>(header.size()) + '\0' + header +
         std::string(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
}

TEST(MapFile, EveryFormatGivesTheSameValues) {
  const cv::Mat1f expected = (cv::Mat1f(2, 3) << 0, 0.2, 0.4, 0.6, 0.8, 1);
  const cv::Mat1b bytes = (cv::Mat1b(2, 3) << 0, 51, 102, 153, 204, 255);
  cv::Mat opaque_colour;
  cv::cvtColor(bytes, opaque_colour, cv::COLOR_GRAY2BGRA);
  for (const auto& [name, content] : std::vector<std::pair<std::string, std::string>>{
           {"m.txt", "0 0.2 0.4\n0.6 0.8 1\n"},
           {"m.TXT",
            "\xEF\xBB\xBF# header\r\n -0.0\t2e-1  .4 \r\n\r\n0.60000000 +0.8 "
            "1.000000000000000000e+00"},
           {"m.png", EncodeImage(bytes, ".png")},
           {"m.png", EncodeImage(ToLevels(expected), ".png")},
           {"m.png", EncodeImage(opaque_colour, ".png")},
           {"m.npy", Npy<float>("<f4", "False", "1, 1, 2, 3", {0, 0.2, 0.4, 0.6, 0.8, 1})},
           {"m.npy", Npy<double>("<f8", "True", "2, 3", {0, 0.6, 0.2, 0.8, 0.4, 1})},
       }) {
    ASSERT_OK_AND_ASSIGN(const cv::Mat1f map, Read(name, content));
    EXPECT_EQ(cv::norm(map, expected), 0) << content;
  }
  ASSERT_OK_AND_ASSIGN(const cv::Mat1f mask,
                       Read("m.npy", Npy<int64_t>("<i8", "False", "2, 3", {0, 1, 0, 0, 1, 1})));
  EXPECT_EQ(cv::sum(mask)[0], 3);
}

TEST(MapFile, TextInAnyNumberFormatReadsAsTheCLibraryReadsIt) {
  Random random(1);
  std::string text;
  std::vector<float> expected;
  for (int i = 0; i < 20000; ++i) {
    const double value = std::pow(random.Uniform(), random.Chance(0.8) ? 2 : 200);
    const int digits = std::array{8, 18, random.Integer(0, 20)}[i % 3];
    const std::string word = random.Chance(0.5) ? absl::StrFormat("%.*e", digits, value)
                                                : absl::StrFormat("%.*f", digits, value);
    expected.push_back(static_cast<float>(std::strtod(word.c_str(), nullptr)));
    text += word + (i % 100 == 99 ? "\n" : " ");
  }
  ASSERT_OK_AND_ASSIGN(const cv::Mat1f map, Read("m.txt", text, {100, 200}));
  for (int i = 0; i < 20000; ++i) ASSERT_EQ(map(i / 100, i % 100), expected[i]) << i;
}

TEST(MapFile, AValueOutOfRangeIsNamedWithItsPlace) {
  EXPECT_THAT(Read("m.txt", "0 0 0\n0 0 255\n"), FailsWith("m.txt", "x = 2, y = 1", "255"));
  EXPECT_THAT(Read("m.txt", "0 -1.5 0\n0 0 0\n"), FailsWith("x = 1, y = 0", "-1.5"));
  EXPECT_THAT(Read("m.txt", "0 0 0\nnan 0 0\n"), FailsWith("x = 0, y = 1", "nan"));
  EXPECT_THAT(Read("m.txt", "0 0 0\n0 1e999 0\n"), FailsWith("x = 1, y = 1", "inf"));
  EXPECT_THAT(Read("m.txt", "0 0 0\n0 1.000000000000000000e+01 0.0000000000\n"),
              FailsWith("is 10;"));
  EXPECT_THAT(Read("m.npy", Npy<uint8_t>("|u1", "False", "2, 3", {0, 0, 0, 0, 200, 0})),
              FailsWith("m.npy", "200"));
}

TEST(MapFile, AnotherSizeIsRefusedWithBothSizes) {
  EXPECT_THAT(Read("m.txt", "0 0\n0 0\n0 0\n"), FailsWith("m.txt", "2x3", "3x2", "transposed"));
  EXPECT_THAT(Read("m.png", EncodeImage(cv::Mat1b::zeros(4, 6), ".png")), FailsWith("6x4", "3x2"));
}

TEST(MapFile, AMalformedFileIsNamedWithItsFault) {
  EXPECT_THAT(Read("m.txt", ""), FailsWith("m.txt", "no numbers"));
  EXPECT_THAT(Read("m.txt", "0 0 0\n0 0"), FailsWith("line 2 has 2 numbers"));
  EXPECT_THAT(Read("m.txt", "0 0,5 0\n0 0 0"), FailsWith("line 1", "'0,5'"));
  EXPECT_THAT(Read("m.png", EncodeImage(cv::Mat3b(2, 3, cv::Vec3b(0, 0, 9)), ".png")),
              FailsWith("colour"));
  EXPECT_THAT(Read("m.npy", Npy<float>("<f4", "False", "2, 3", {0, 0})),
              FailsWith("8 bytes", "24"));
  EXPECT_THAT(Read("m.npy", Npy<float>("<f4", "False", "2, 3, 3", {})), FailsWith("(2, 3, 3)"));
  EXPECT_THAT(Read("m.npy", Npy<float>("<f4", "False", "99999, 99999", {})),
              FailsWith("120 million"));
  EXPECT_THAT(Read("m.npy", Npy<float>("|O", "False", "2, 3", {})), FailsWith("'|O'"));
}

TEST(MapFile, DamagedBytesGiveAnErrorOrAValidMap) {
  Random random(2);
  const std::string npy = Npy<float>("<f4", "False", "2, 3", {0, 0.2, 0.4, 0.6, 0.8, 1});
  const std::string text = "0.12345678 1.234567890123456789e-01 0\n0 1 0.50000000\n";
  for (int trial = 0; trial < 600; ++trial) {
    std::string bytes = trial % 2 == 0 ? npy : text;
    bytes[random.Integer(0, bytes.size() - 1)] = static_cast<char>(random.Bits());
    if (random.Chance(0.3)) bytes.resize(random.Integer(0, bytes.size()));
    const absl::StatusOr<cv::Mat1f> map = Read(trial % 2 == 0 ? "m.npy" : "m.txt", bytes);
    EXPECT_TRUE(!map.ok() || cv::checkRange(*map, true, nullptr, 0, 1.001));
  }
}

}  // namespace
}  // namespace symbench::io
