// Getting pinned files from elsewhere, whole or not at all.

#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace symbench::platform {

// The content at an http(s) or file URL, or of a local file. At most kMaxFileBytes.
absl::StatusOr<std::string> Download(const std::string& source);

// Calls `take` with the content of each file in a tar or zip archive, compressed or not.
absl::Status ReadArchive(std::string_view archive, const std::function<void(std::string)>& take);

// The SHA-256 of each file, by its path within a folder.
using Manifest = std::map<std::string, std::string>;

// Whether the folder has every file of the manifest, with the right content.
bool Matches(const std::filesystem::path& folder, const Manifest& manifest);

// Gives `folder` the manifest's files, from `contents`, which is keyed by SHA-256. Nothing is
// written unless every file is there, and a new folder appears in one step. An existing folder
// gains what it lacks; a file in it that differs is an error and is left alone.
absl::Status Install(const std::filesystem::path& folder, const Manifest& manifest,
                     const std::map<std::string, std::string>& contents);

}  // namespace symbench::platform
