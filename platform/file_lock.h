// A lock between threads and processes, which ends with its holder however that ends.

#pragma once

#include <filesystem>
#include <memory>
#include "absl/status/statusor.h"

namespace symbench::platform {

class FileLock {
 public:
  // Waits for the lock with this number on a file, which is created if need be. A file system that
  // has no locks grants it at once.
  static absl::StatusOr<std::unique_ptr<FileLock>> Take(const std::filesystem::path& path,
                                                        int number);

  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

  // These change the file in place, since a renamed one would lose its locks.
  absl::Status Append(std::string_view text) const;
  absl::Status Replace(std::string_view text) const;

 private:
  FileLock() = default;

  absl::Status Failure() const;

  std::filesystem::path path_;
  int descriptor_ = -1;
};

}  // namespace symbench::platform
