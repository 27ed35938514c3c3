#include "runner/cache.h"

#include <sys/stat.h>
#include <zstd.h>

#include <algorithm>
#include <iostream>
#include <memory>
#include <mutex>
#include <vector>

#include "platform/file.h"

namespace symbench::runner {
namespace {

struct Entry {
  std::filesystem::path path{};
  int64_t bytes = 0;
  int64_t last_used_s = 0;
};

// Those files or folders in `folder` whose names are this many hexadecimal digits.
std::vector<std::filesystem::path> Named(const std::filesystem::path& folder, size_t digits) {
  auto paths = platform::ListFolder(folder).value_or(std::vector<std::filesystem::path>());
  std::erase_if(paths, [&](const std::filesystem::path& path) {
    const std::string name = path.filename();
    return name.size() != digits || name.find_first_not_of("0123456789abcdef") != name.npos;
  });
  return paths;
}

std::vector<Entry> EntriesIn(const std::filesystem::path& folder) {
  std::vector<Entry> entries;
  for (const std::filesystem::path& part : Named(folder, 2)) {
    for (const std::filesystem::path& path : Named(part, 62)) {
      if (struct stat file{}; stat(path.c_str(), &file) == 0) {
        entries.push_back({path, file.st_size, std::max(file.st_atime, file.st_mtime)});
      }
    }
  }
  return entries;
}

}  // namespace

std::optional<std::string> Cache::Get(const std::string& key) const {
  if (!enabled()) return std::nullopt;
  const absl::StatusOr<std::string> packed = platform::ReadFile(PathOf(key));
  if (!packed.ok()) return std::nullopt;
  // The codes for a damaged header are huge numbers too.
  const auto size = ZSTD_getFrameContentSize(packed->data(), packed->size());
  if (size > platform::kMaxFileBytes) return std::nullopt;
  std::string content(size, '\0');
  if (ZSTD_decompress(content.data(), size, packed->data(), packed->size()) != size)
    return std::nullopt;
  if (watcher_) watcher_(key);
  return content;
}

void Cache::Put(const std::string& key, std::string_view content) const {
  if (!enabled()) return;
  if (watcher_) watcher_(key);
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                     ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string packed(ZSTD_compressBound(content.size()), '\0');
  packed.resize(
      ZSTD_compress2(context.get(), packed.data(), packed.size(), content.data(), content.size()));
  if (const absl::Status status = platform::WriteFile(PathOf(key), packed); !status.ok()) {
    static std::once_flag warned;
    std::call_once(warned,
                   [&] { std::cerr << "symbench: not caching: " << status.message() << "\n"; });
  }
}

bool Cache::Has(const std::string& key) const {
  std::error_code ignored;
  return enabled() && std::filesystem::exists(PathOf(key), ignored);
}

Cache Cache::WatchedBy(std::function<void(const std::string&)> watcher) const {
  Cache watched(folder_);
  watched.watcher_ = std::move(watcher);
  return watched;
}

Cache::Usage Cache::Trim(int64_t bytes) const {
  std::vector<Entry> entries = EntriesIn(folder_);
  std::ranges::sort(entries, std::greater(), &Entry::last_used_s);
  Usage left;
  int64_t newer_bytes = 0;
  for (const Entry& entry : entries) {
    newer_bytes += entry.bytes;
    if (std::error_code error; newer_bytes > bytes && std::filesystem::remove(entry.path, error))
      continue;
    ++left.entries;
    left.bytes += entry.bytes;
  }
  return left;
}

std::filesystem::path Cache::PathOf(const std::string& key) const {
  return folder_ / key.substr(0, 2) / key.substr(2);
}

}  // namespace symbench::runner
