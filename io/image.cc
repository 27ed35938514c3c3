#include "io/image.h"

#include <libexif/exif-data.h>

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/hash.h"
#include "core/status_macros.h"
#include "io/display_range.h"
#include "io/pixel_budget.h"
#include "io/vips_decoder.h"
#include "opencv2/imgcodecs.hpp"
#include "opencv2/imgproc.hpp"
#include "platform/file.h"
#include "turbojpeg.h"

namespace symbench::io {
namespace {

absl::Status Unreadable(const std::filesystem::path& path) {
  return absl::InvalidArgumentError(absl::StrCat(
      path.string(), ": not a readable image (cut off, damaged or of an unknown format)"));
}

absl::Status CheckLimit(cv::Size size, const std::filesystem::path& path) {
  if (int64_t{size.width} * size.height <= kMaxPixels) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(path.string(), ": ", size.width, "x", size.height,
                                                 " pixels is over the limit of ",
                                                 kMaxPixels / 1'000'000, " megapixels"));
}

// The orientation, 1 to 8, in a JPEG file or in an EXIF block that starts with "Exif\0\0".
int ExifOrientation(std::string_view bytes) {
  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(
      exif_data_new_from_data(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()),
      exif_data_unref);
  const ExifEntry* entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
  if (entry == nullptr || entry->size < 2) return 1;
  const int orientation = exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
  return orientation >= 1 && orientation <= 8 ? orientation : 1;
}

bool IsJpeg(std::string_view bytes) { return bytes.starts_with("\xFF\xD8\xFF"); }

bool IsPng(std::string_view bytes) { return bytes.starts_with("\x89PNG\r\n\x1A\n"); }

// As stored, from the header. Nothing if that is damaged.
std::optional<cv::Size> JpegSize(std::string_view bytes) {
  const std::unique_ptr<void, decltype(&tj3Destroy)> decoder(tj3Init(TJINIT_DECOMPRESS),
                                                             tj3Destroy);
  // It reports a mere warning as a failure, so the size alone tells whether it read the header.
  tj3DecompressHeader(decoder.get(), reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
  const cv::Size size(tj3Get(decoder.get(), TJPARAM_JPEGWIDTH),
                      tj3Get(decoder.get(), TJPARAM_JPEGHEIGHT));
  return size.empty() ? std::nullopt : std::optional(size);
}

// What the chunks of a PNG file say without decoding.
struct PngOutline {
  bool overruns = false;  // OpenCV would take as much memory as that chunk claims, up to 2 GB.
  std::optional<cv::Size> size{};  // Only for a whole file that no EXIF block may rotate.
};

PngOutline OutlinePng(std::string_view bytes) {
  if (!IsPng(bytes)) return {};
  const auto number = [&](size_t at) {
    uint32_t value = 0;
    for (const uint8_t byte : bytes.substr(at, 4)) value = value << 8 | byte;
    return value;
  };
  std::optional<cv::Size> size;
  // A chunk is its length, its type, its data and a checksum.
  for (size_t at = 8; at + 8 <= bytes.size(); at += size_t{12} + number(at)) {
    const std::string_view type = bytes.substr(at + 4, 4);
    if (type == "IEND") return {.size = size};
    if (at + 12 + number(at) > bytes.size()) return {.overruns = true};
    if (at == 8 && type == "IHDR" && number(at) == 13) {
      size.emplace(static_cast<int>(number(16)), static_cast<int>(number(20)));
      if (size->empty()) size.reset();
    }
    // Text chunks can hold an EXIF block too.
    if (type == "eXIf" || (type.ends_with("Xt") && bytes.substr(at + 8).starts_with("Raw profile")))
      size.reset();
  }
  return {};
}

cv::Mat ApplyOrientation(cv::Mat image, int orientation) {
  if (orientation > 4) image = image.t();
  const int flip = (orientation - 1) % 4;
  if (flip != 0) cv::flip(image, image, flip == 1 ? 1 : flip == 2 ? -1 : 0);
  return image;
}

struct Decoded {
  cv::Mat image{};  // Empty on failure.
  std::string exif{};
  std::optional<cv::Size> refused{};  // The size in the header, if over the budget.
  bool over_opencv_limit = false;
};

Decoded Decode(std::string_view bytes) {
  Decoded decoded;
  const PixelBudget budget(kMaxPixels);
  std::vector<int> kinds;
  std::vector<cv::Mat> blocks;
  try {
    const cv::_InputArray buffer(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
    decoded.image = cv::imdecodeWithMetadata(buffer, kinds, blocks, cv::IMREAD_UNCHANGED);
  } catch (const cv::Exception& exception) {
    decoded.over_opencv_limit = exception.func == "validateInputImageSize" &&
                                exception.err.find("CV_IO_MAX_IMAGE") != std::string::npos;
  }
  decoded.refused = budget.refused();
  for (size_t i = 0; i < kinds.size(); ++i) {
    if (kinds[i] != cv::IMAGE_METADATA_EXIF) continue;
    const std::string_view block(blocks[i].ptr<char>(), blocks[i].total());
    const std::string_view mark("Exif\0\0", 6);
    decoded.exif = absl::StrCat(block.starts_with(mark) ? "" : mark, block);
  }
  return decoded;
}

}  // namespace

absl::StatusOr<cv::Mat> DecodeImage(std::string_view bytes, const std::filesystem::path& path) {
  if (bytes.empty()) return absl::InvalidArgumentError(path.string() + ": the file is empty");
  const PngOutline png = OutlinePng(bytes);
  if (png.overruns) return Unreadable(path);
  if (const std::optional<cv::Size> size = IsJpeg(bytes) ? JpegSize(bytes) : png.size) {
    RETURN_IF_ERROR(CheckLimit(*size, path));
  }
  if (!IsJpeg(bytes) && !IsPng(bytes)) {
    absl::StatusOr<cv::Mat> samples =
        DecodeWithVips(bytes, [&](cv::Size size) { return CheckLimit(size, path); });
    if (absl::IsDataLoss(samples.status())) return Unreadable(path);
    if (!samples.ok() || !samples->empty()) return samples;
  }
  const Decoded decoded = Decode(bytes);
  if (decoded.refused) return CheckLimit(*decoded.refused, path);
  if (decoded.over_opencv_limit) {
    return absl::InvalidArgumentError(
        absl::StrCat(path.string(), ": its header claims a size far over the limit of ",
                     kMaxPixels / 1'000'000, " megapixels"));
  }
  if (decoded.image.empty()) return Unreadable(path);
  RETURN_IF_ERROR(CheckLimit(decoded.image.size(), path));
  return ApplyOrientation(decoded.image, ExifOrientation(IsJpeg(bytes) ? bytes : decoded.exif));
}

absl::StatusOr<Image> Image::Read(const std::filesystem::path& path) {
  Image image;
  image.path_ = path;
  ASSIGN_OR_RETURN(image.bytes_, platform::ReadFile(path));

  const bool jpeg = IsJpeg(image.bytes_);
  const std::optional<cv::Size> stored =
      jpeg ? JpegSize(image.bytes_) : OutlinePng(image.bytes_).size;
  if (stored) {
    RETURN_IF_ERROR(CheckLimit(*stored, path));
    const bool transposed = jpeg && ExifOrientation(image.bytes_) > 4;
    image.size_ = transposed ? cv::Size(stored->height, stored->width) : *stored;
  } else {
    RETURN_IF_ERROR(image.KeepPixels());
    image.size_ = image.pixels_.size();
  }
  return image;
}

Image::Image(cv::Mat pixels)
    : pixels_(pixels.isContinuous() ? std::move(pixels) : pixels.clone()), size_(pixels_.size()) {}

std::string Image::Hash() const {
  if (!bytes_.empty()) return Sha256(bytes_);
  return Sha256Of({absl::StrCat(size_.width, "x", size_.height),
                   {pixels_.ptr<char>(), pixels_.total() * pixels_.elemSize()}});
}

absl::StatusOr<cv::Mat> Image::Pixels() const {
  if (!pixels_.empty()) return pixels_;
  ASSIGN_OR_RETURN(cv::Mat image, DecodeImage(bytes_, path_));
  // What is nearly black in a JPEG file is a dark photograph, and no mask.
  return IsJpeg(bytes_) && image.depth() == CV_8U ? image : ToDisplayRange(std::move(image));
}

absl::Status Image::KeepPixels() {
  ASSIGN_OR_RETURN(pixels_, Pixels());
  return absl::OkStatus();
}

std::string EncodeImage(const cv::Mat& image, const std::string& extension) {
  std::vector<uint8_t> bytes;
  const std::vector<int> jpeg = {cv::IMWRITE_JPEG_QUALITY, 88};
  cv::imencode(extension, image, bytes, extension == ".jpg" ? jpeg : std::vector<int>());
  return {bytes.begin(), bytes.end()};
}

absl::Status WriteImage(const std::filesystem::path& path, const cv::Mat& image) {
  return platform::WriteFile(path, EncodeImage(image, path.extension()));
}

}  // namespace symbench::io
