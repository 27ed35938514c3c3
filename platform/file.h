// Whole files, read and written. Errors name the path and the system's reason.

#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace symbench::platform {

// No input file may be larger.
inline constexpr int64_t kMaxFileBytes = 2'000'000'000;

absl::StatusOr<std::string> ReadFile(const std::filesystem::path& path);

// Whether it is a device, a pipe or standard output, which writing adds to.
bool IsStream(const std::filesystem::path& path);

// Creates missing folders, then writes under a temporary name and renames, so that a reader sees
// the old content or the new and never a part, even after a kill or on a full disk.
absl::Status WriteFile(const std::filesystem::path& path, std::string_view content);

absl::Status CreateFolders(const std::filesystem::path& folder);

// A hidden name beside `path` that no other thread or process will use.
std::filesystem::path TemporaryBeside(const std::filesystem::path& path);

// The entries of a folder sorted by bytes, without hidden ones (.DS_Store, ._photo.jpg).
absl::StatusOr<std::vector<std::filesystem::path>> ListFolder(const std::filesystem::path& folder);

// The extension in lower case, with its dot.
std::string Extension(const std::filesystem::path& path);

// A folder's own name as UTF-8, even when it is given as "." or with a final slash.
std::string FolderName(const std::filesystem::path& folder);

// $SYMBENCH_HOME, or else symbench/ in the user's cache folder.
std::filesystem::path HomeFolder();

}  // namespace symbench::platform
