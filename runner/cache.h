// Finished work on disk, keyed by a hash of all that it depends on.
//
// Entries are written atomically and carry a checksum, so runs may share a cache, be killed at
// any moment and resume. Deleting the folder is always safe.

#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace symbench::runner {

class Cache {
 public:
  // A cache that holds nothing.
  Cache() = default;
  explicit Cache(std::filesystem::path folder) : folder_(std::move(folder)) {}

  bool enabled() const { return !folder_.empty(); }

  // Nothing if the entry is absent or damaged. `key` is a SHA-256.
  std::optional<std::string> Get(const std::string& key) const;

  // A failure, such as a full disk, costs only time later: it is reported once on standard error.
  void Put(const std::string& key, std::string_view content) const;

  // Whether the entry is there, without reading it.
  bool Has(const std::string& key) const;

  // The same cache, telling `watcher` each key that is put or found, from several threads at once.
  Cache WatchedBy(std::function<void(const std::string& key)> watcher) const;

  struct Usage {
    int64_t entries = 0;
    int64_t bytes = 0;
  };

  // Removes the entries that have gone unused for longest until at most `bytes` are left, and says
  // what is left. Other files in the folder are never touched.
  Usage Trim(int64_t bytes) const;

 private:
  std::filesystem::path PathOf(const std::string& key) const;

  std::filesystem::path folder_;
  std::function<void(const std::string&)> watcher_;
};

}  // namespace symbench::runner
