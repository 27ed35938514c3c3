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
