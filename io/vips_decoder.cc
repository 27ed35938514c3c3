#include "io/vips_decoder.h"

#include <dlfcn.h>
#include <map>
#include <memory>
#include <vector>
#include "absl/cleanup/cleanup.h"
#include "absl/strings/match.h"
#include "core/status_macros.h"
#include "opencv2/core.hpp"
#include "platform/shared_library.h"
#include "vips/vips.h"

namespace symbench::io {
namespace {

// A function of the loaded libvips, or of a library that it depends on.
#define VIPS_CALL(function) reinterpret_cast<decltype(&(function))>(dlsym(*Vips(), #function))

absl::StatusOr<void*> StartVips() {
  ASSIGN_OR_RETURN(void* const library, platform::LoadSharedLibrary("libvips.so.42"));
  if (reinterpret_cast<decltype(&vips_init)>(dlsym(library, "vips_init"))("symbench") != 0)
    return absl::InternalError("libvips does not start");
  // Its cache would keep images that refer to bytes of ours, and its warnings name no file.
  reinterpret_cast<decltype(&vips_cache_set_max)>(dlsym(library, "vips_cache_set_max"))(0);
  reinterpret_cast<decltype(&g_log_set_handler)>(dlsym(library, "g_log_set_handler"))(
      "VIPS", G_LOG_LEVEL_WARNING, [](const gchar*, GLogLevelFlags, const gchar*, gpointer) {},
      nullptr);
  return library;
}

const absl::StatusOr<void*>& Vips() {
  static const auto& library = *new absl::StatusOr<void*>(StartVips());
  return library;
}

struct Unreference {
  void operator()(VipsImage* image) const { VIPS_CALL(g_object_unref)(image); }
};
using LazyImage = std::unique_ptr<VipsImage, Unreference>;

// Replaces the image by the result of an operation, which is null if that fails.
template <typename Operation, typename... Arguments>
void Apply(LazyImage& image, Operation operation, Arguments... arguments) {
  VipsImage* result = nullptr;
  if (image) operation(image.get(), &result, arguments..., nullptr);
  image.reset(result);
}

bool IsItsFormat(std::string_view bytes) {
  const char* const loader = VIPS_CALL(vips_foreign_find_load_buffer)(bytes.data(), bytes.size());
  return loader != nullptr &&
         std::ranges::any_of(std::array{"LoadTiff", "LoadJp2k", "LoadHeif", "LoadJxl"},
                             [&](const char* name) { return absl::StrContains(loader, name); });
}

// Grey or RGB and perhaps alpha, in a type that OpenCV has.
void Normalise(LazyImage& image) {
  Apply(image, VIPS_CALL(vips_autorot));
  if (!image) return;
  if (const VipsInterpretation space = image->Type;
      space == VIPS_INTERPRETATION_CMYK || space == VIPS_INTERPRETATION_LAB ||
      space == VIPS_INTERPRETATION_LABS || space == VIPS_INTERPRETATION_LABQ ||
      space == VIPS_INTERPRETATION_XYZ) {
    Apply(image, VIPS_CALL(vips_colourspace), VIPS_INTERPRETATION_sRGB);
  }
  // Further bands of a multispectral image are no transparency.
  if (image && image->Bands > 4) Apply(image, VIPS_CALL(vips_extract_band), 0, "n", 3);
  if (image && image->BandFmt > VIPS_FORMAT_SHORT)
    Apply(image, VIPS_CALL(vips_cast), VIPS_FORMAT_FLOAT);
}

cv::Mat Samples(const LazyImage& image) {
  const std::map<VipsBandFormat, int> depths = {{VIPS_FORMAT_UCHAR, CV_8U},
                                                {VIPS_FORMAT_CHAR, CV_8S},
                                                {VIPS_FORMAT_USHORT, CV_16U},
                                                {VIPS_FORMAT_SHORT, CV_16S},
                                                {VIPS_FORMAT_FLOAT, CV_32F}};
  const std::unique_ptr<void, void (*)(void*)> memory(
      VIPS_CALL(vips_image_write_to_memory)(image.get(), nullptr), VIPS_CALL(g_free));
  if (!memory) return {};
  const cv::Mat stored(image->Ysize, image->Xsize,
                       CV_MAKETYPE(depths.at(image->BandFmt), image->Bands), memory.get());
  if (stored.channels() < 3) return stored.clone();
  cv::Mat samples(stored.size(), stored.type());
  const std::array<int, 8> to_bgr = {0, 2, 1, 1, 2, 0, 3, 3};
  cv::mixChannels(&stored, 1, &samples, 1, to_bgr.data(), stored.channels());
  return samples;
}

}  // namespace

absl::StatusOr<cv::Mat> DecodeWithVips(std::string_view bytes,
                                       const std::function<absl::Status(cv::Size)>& check) {
  RETURN_IF_ERROR(Vips().status());
  const absl::Cleanup forget_errors = [] { VIPS_CALL(vips_error_clear)(); };
  if (!IsItsFormat(bytes)) return cv::Mat();
  LazyImage image(VIPS_CALL(vips_image_new_from_buffer)(
      bytes.data(), bytes.size(), "", "fail_on", VIPS_FAIL_ON_ERROR, "memory", TRUE, nullptr));
  if (!image) return cv::Mat();
  RETURN_IF_ERROR(check({image->Xsize, image->Ysize}));
  Normalise(image);
  if (cv::Mat samples = image ? Samples(image) : cv::Mat(); !samples.empty()) return samples;
  return absl::DataLossError("damaged");
}

#undef VIPS_CALL

}  // namespace symbench::io
