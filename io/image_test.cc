#include "io/image.h"

#include <sys/resource.h>
#include <zlib.h>

#include <string>
#include <vector>

#include "core/status_matchers.h"
#include "opencv2/imgcodecs.hpp"
#include "opencv2/imgproc.hpp"
#include "platform/scratch_folder.h"

namespace symbench::io {
namespace {

// The files under testdata/ hold this too, in forms that OpenCV cannot write.
cv::Mat3b Quadrants() {
  cv::Mat3b image(24, 32, cv::Vec3b(200, 200, 200));
  image(cv::Rect(0, 0, 16, 12)) = cv::Vec3b(30, 30, 200);
  image(cv::Rect(16, 12, 16, 12)) = cv::Vec3b(120, 40, 20);
  return image;
}

std::string Encode(const cv::Mat& image, const std::string& extension,
                   const std::vector<int>& options = {}) {
  std::vector<uint8_t> bytes;
  cv::imencode(extension, image, bytes, options);
  return {bytes.begin(), bytes.end()};
}

absl::StatusOr<cv::Mat> Viewed(const std::string& bytes) {
  const platform::ScratchFolder folder;
  ASSIGN_OR_RETURN(const Image image, Image::Read(folder.Write("photo.JPG", bytes)));
  ASSIGN_OR_RETURN(cv::Mat pixels, image.Pixels());
  EXPECT_EQ(image.size(), pixels.size());
  return pixels;
}

void ExpectShows(const std::string& bytes, const cv::Mat& expected) {
  ASSERT_OK_AND_ASSIGN(cv::Mat pixels, Viewed(bytes));
  if (pixels.channels() > expected.channels()) cv::cvtColor(pixels, pixels, cv::COLOR_BGR2GRAY);
  ASSERT_EQ(pixels.size(), expected.size());
  ASSERT_EQ(pixels.type(), expected.type());
  // Lossy formats blur the quadrants' edges; a wrong rotation or colour is off by 50 levels or
  // more.
  EXPECT_LT(cv::norm(pixels, expected, cv::NORM_L1) / expected.total() / expected.channels(), 6);
}

TEST(Image, LooksTheSameInEveryFormat) {
  const cv::Mat3b image = Quadrants();
  for (const char* extension : {".png", ".jpg", ".tiff", ".webp", ".bmp"}) {
    SCOPED_TRACE(extension);
    ExpectShows(Encode(image, extension), image);
  }
  ExpectShows(Encode(image, ".jpg", {cv::IMWRITE_JPEG_PROGRESSIVE, 1}), image);
  ExpectShows(*platform::ReadFile("io/testdata/cmyk.jpg"), image);
  ExpectShows(*platform::ReadFile("io/testdata/palette.png"), image);
  cv::Mat other;
  image.convertTo(other, CV_16U, 257);
  ExpectShows(Encode(other, ".png"), image);
  ExpectShows(Encode(other, ".tiff"), image);
  cv::cvtColor(image, other, cv::COLOR_BGR2BGRA);
  ExpectShows(Encode(other, ".png"), image);
  cv::cvtColor(image, other, cv::COLOR_BGR2GRAY);
  ExpectShows(Encode(other, ".png"), other);
  ExpectShows(*platform::ReadFile("io/testdata/grey_alpha.png"), other);
}

std::string Saved(const std::string& name) {
  return platform::ReadFile("io/testdata/" + name).value_or("");
}

cv::Mat1b GreyQuadrants() {
  cv::Mat1b grey;
  cv::cvtColor(Quadrants(), grey, cv::COLOR_BGR2GRAY);
  return grey;
}

TEST(Image, ReadsWhatArchivesPhonesAndMicroscopesSave) {
  for (const char* name : {"quadrants.jp2", "quadrants.heic", "quadrants.jxl", "ten_bits.avif",
                           "planar.tif", "rotated.tif", "five_bands.tif"}) {
    SCOPED_TRACE(name);
    ExpectShows(Saved(name), Quadrants());
    EXPECT_THAT(Viewed(Saved(name).substr(0, Saved(name).size() - 20)), FailsWith("photo.JPG"));
  }
  ExpectShows(Saved("min_is_white.tif"), GreyQuadrants());
  ExpectShows(Saved("packed12.tif"), GreyQuadrants());
}

TEST(Image, ATiffsAlphaIsAppliedOnce) {
  cv::Mat over_white;
  Quadrants().convertTo(over_white, CV_8U, 0.5, 127);
  ExpectShows(Saved("alpha.tif"), over_white);
  ExpectShows(Saved("premultiplied.tif"), over_white);
}

TEST(Image, FewerBitsThanTheFileHoldsGiveTheSameImage) {
  for (const auto& [depth, white] : std::vector<std::pair<int, double>>{{CV_16U, 255},
                                                                        {CV_16U, 1023},
                                                                        {CV_16U, 4095},
                                                                        {CV_16U, 16383},
                                                                        {CV_16S, 4095},
                                                                        {CV_32S, 65535},
                                                                        {CV_32F, 1},
                                                                        {CV_32F, 255},
                                                                        {CV_64F, 4095}}) {
    cv::Mat stored;
    GreyQuadrants().convertTo(stored, depth, white / 255);
    for (const char* extension : {".tiff", ".png", ".pgm"}) {
      if (depth != CV_16U && extension != std::string(".tiff")) continue;
      ASSERT_OK_AND_ASSIGN(const cv::Mat pixels, Viewed(Encode(stored, extension)));
      EXPECT_EQ(cv::norm(pixels, GreyQuadrants(), cv::NORM_INF), 0)
          << depth << " " << white << extension;
    }
  }
}

TEST(Image, ANarrowOrSignedRangeIsStretchedInSpiteOfAFewWildSamples) {
  cv::Mat1b shape(100, 100, uint8_t{0});
  shape(cv::Rect(20, 30, 40, 50)) = 255;
  for (const auto& [depth, low, high] :
       std::vector<std::tuple<int, double, double>>{{CV_16U, 29'000, 29'400},
                                                    {CV_16S, -1000, 400},
                                                    {CV_32F, -0.002, 0.003},
                                                    {CV_8U, 0, 1},
                                                    {CV_8U, 0, 3}}) {
    cv::Mat stored;
    shape.convertTo(stored, depth, (high - low) / 255, low);
    if (depth == CV_16U) stored.at<uint16_t>(50, 50) = 65535;
    if (depth == CV_32F) stored.row(0) = std::numeric_limits<double>::quiet_NaN();
    ASSERT_OK_AND_ASSIGN(const cv::Mat pixels, Viewed(Encode(stored, ".tiff")));
    EXPECT_EQ(cv::norm(pixels, shape, cv::NORM_INF), 0) << depth << " " << low;
  }
}

TEST(Image, EightBitsKeepTheirPixelsHoweverDark) {
  cv::RNG random(1);
  for (const int brightest : {17, 40, 256}) {
    cv::Mat3b image(16, 16);
    random.fill(image, cv::RNG::UNIFORM, 0, brightest);
    EXPECT_EQ(cv::norm(*Viewed(Encode(image, ".png")), image, cv::NORM_INF), 0);
  }
  const std::string night = Encode(Quadrants() / 20, ".jpg");
  EXPECT_EQ(
      cv::norm(*Viewed(night),
               cv::imdecode(std::vector<uint8_t>(night.begin(), night.end()), cv::IMREAD_COLOR),
               cv::NORM_INF),
      0);
}

TEST(Image, AWhiteFigureOnTransparencyIsLaidOverBlack) {
  for (const uint8_t level : {255, 240}) {
    cv::Mat4b figure(8, 8, cv::Vec4b(level, level, level, 0));
    figure(2, 3)[3] = 255;
    cv::Mat3b expected = cv::Mat3b::zeros(8, 8);
    expected(2, 3) = cv::Vec3b::all(level);
    EXPECT_EQ(cv::norm(*Viewed(Encode(figure, ".png")), expected, cv::NORM_INF), 0);
  }
}

TEST(Image, WhatIsTransparentIsWhiteWhateverColourItHides) {
  ExpectShows(Encode(cv::Mat4b(8, 8, cv::Vec4b(10, 20, 30, 0)), ".png"),
              cv::Mat3b(8, 8, cv::Vec3b::all(255)));
}

TEST(Image, IsTurnedAsItsExifOrientationSays) {
  for (uint8_t orientation = 1; orientation <= 8; ++orientation) {
    // A little-endian TIFF block with the one tag 0x0112.
    const std::vector<std::vector<uint8_t>> exif = {{'I',         'I',  42, 0, 8, 0, 0, 0, 1,
                                                     0,           0x12, 1,  3, 0, 1, 0, 0, 0,
                                                     orientation, 0,    0,  0, 0, 0, 0, 0}};
    for (const char* extension : {".jpg", ".png", ".webp"}) {
      SCOPED_TRACE(std::to_string(orientation) + extension);
      std::vector<uint8_t> bytes;
      cv::imencodeWithMetadata(extension, Quadrants(), {cv::IMAGE_METADATA_EXIF}, exif, bytes);
      // OpenCV rotates an image by its own code when it is asked for plain colour.
      const cv::Mat expected = cv::imdecode(bytes, cv::IMREAD_COLOR);
      ASSERT_EQ(expected.cols, orientation > 4 ? 24 : 32);
      ExpectShows({bytes.begin(), bytes.end()}, expected);
    }
  }
}

TEST(Image, AnEmptyCutOffOrForeignFileIsNamed) {
  EXPECT_THAT(Viewed(""), FailsWith("photo.JPG", "empty"));
  EXPECT_THAT(Viewed("<html>404</html>"), FailsWith("photo.JPG", "not a readable image"));
  cv::Mat3b noise(64, 64);
  cv::randu(noise, 0, 255);
  for (const std::string& whole :
       {Encode(noise, ".jpg"), Encode(noise, ".jpg", {cv::IMWRITE_JPEG_PROGRESSIVE, 1}),
        Encode(noise, ".png"), Encode(noise, ".bmp"), Encode(noise, ".tiff"),
        Encode(noise, ".webp")}) {
    for (const double kept : {0.01, 0.5, 0.9}) {
      EXPECT_THAT(Viewed(whole.substr(0, whole.size() * kept)), FailsWith("photo.JPG"))
          << whole.substr(0, 4);
    }
  }
}

TEST(Image, APngChunkThatClaimsGigabytesTakesNoMemory) {
  std::string png = Encode(Quadrants(), ".png");
  png.replace(png.find("IDAT") - 4, 4, "\x7F\xFF\xFF\x01");
  EXPECT_THAT(Viewed(png), FailsWith("photo.JPG", "damaged"));
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  EXPECT_LT(usage.ru_maxrss, 1'500'000) << "kilobytes";
}

TEST(Image, AHeaderOverTheLimitIsRefused) {
  std::string jpeg = Encode(Quadrants(), ".jpg");
  jpeg.replace(jpeg.find("\xFF\xC0") + 5, 4, "\x4E\x20\x75\x30");
  EXPECT_THAT(Viewed(jpeg), FailsWith("photo.JPG", "30000x20000", "120 megapixels"));

  for (const char high_byte : {'\x40', '\xF0'}) {
    std::string png = Encode(Quadrants(), ".png");
    png[18] = png[22] = high_byte;
    const uint32_t sum = crc32(0, reinterpret_cast<const uint8_t*>(&png[12]), 17);
    for (int i = 0; i < 4; ++i) png[29 + i] = static_cast<char>(sum >> (24 - 8 * i));
    EXPECT_THAT(Viewed(png), FailsWith("photo.JPG", "120 megapixels"));
  }
}

}  // namespace
}  // namespace symbench::io
