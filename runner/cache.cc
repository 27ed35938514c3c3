#include "runner/cache.h"

#include <zstd.h>

#include <iostream>
#include <memory>
#include <mutex>

#include "io/file.h"

namespace symbench {

std::optional<std::string> Cache::Get(const std::string& key) const {
  if (!enabled()) return std::nullopt;
  const absl::StatusOr<std::string> packed = ReadFile(PathOf(key));
  if (!packed.ok()) return std::nullopt;
  // The codes for a damaged header are huge numbers too.
  const auto size = ZSTD_getFrameContentSize(packed->data(), packed->size());
  if (size > kMaxFileBytes) return std::nullopt;
  std::string content(size, '\0');
  if (ZSTD_decompress(content.data(), size, packed->data(), packed->size()) != size)
    return std::nullopt;
  return content;
}

void Cache::Put(const std::string& key, std::string_view content) const {
  if (!enabled()) return;
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                     ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string packed(ZSTD_compressBound(content.size()), '\0');
  packed.resize(
      ZSTD_compress2(context.get(), packed.data(), packed.size(), content.data(), content.size()));
  if (const absl::Status status = WriteFile(PathOf(key), packed); !status.ok()) {
    static std::once_flag warned;
    std::call_once(warned,
                   [&] { std::cerr << "symbench: not caching: " << status.message() << "\n"; });
  }
}

std::filesystem::path Cache::PathOf(const std::string& key) const {
  return folder_ / key.substr(0, 2) / key.substr(2);
}

}  // namespace symbench
