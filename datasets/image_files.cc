#include "datasets/image_files.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <set>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "core/text.h"
#include "platform/file.h"

namespace symbench::datasets {
namespace {

namespace fs = std::filesystem;

// `seen` holds the folders already entered, so that a link cannot lead round in a circle.
absl::Status Collect(const fs::path& folder, std::set<fs::path>& seen,
                     std::vector<fs::path>& files) {
  std::error_code error;
  if (!seen.insert(fs::weakly_canonical(folder, error)).second) return absl::OkStatus();
  ASSIGN_OR_RETURN(const std::vector<fs::path> entries, platform::ListFolder(folder));
  for (const fs::path& entry : entries) {
    if (fs::is_directory(entry, error)) {
      RETURN_IF_ERROR(Collect(entry, seen, files));
    } else if (IsImageFile(entry)) {
      files.push_back(entry);
    }
  }
  return absl::OkStatus();
}

// Ever longer names: a, a.jpg, left_a, left_a.jpg, photos_left_a, ...
std::string Name(const fs::path& absolute, int step) {
  std::string name = step % 2 == 0 ? absolute.stem() : absolute.filename();
  fs::path folder = absolute.parent_path();
  for (int i = 0; i < step / 2; ++i, folder = folder.parent_path()) {
    name = absl::StrCat(folder.filename().string(), "_", name);
  }
  return ValidUtf8(name);
}

// Gives each file its shortest name that no other shares.
absl::Status NameApart(std::vector<ImageFile>& files) {
  constexpr int kMaxSteps = 32;
  std::set<std::string> taken;
  for (int step = 0; step < kMaxSteps; ++step) {
    std::map<std::string, std::vector<ImageFile*>> claims;
    for (ImageFile& file : files) {
      if (!file.name.empty()) continue;
      claims[Composed(Name(fs::absolute(file.path).lexically_normal(), step))].push_back(&file);
    }
    for (const auto& [name, claimants] : claims) {
      if (claimants.size() > 1 || !taken.insert(name).second) continue;
      claimants[0]->name = Name(fs::absolute(claimants[0]->path).lexically_normal(), step);
    }
  }
  const auto unnamed = std::ranges::find(files, "", &ImageFile::name);
  if (unnamed == files.end()) return absl::OkStatus();
  return absl::InvalidArgumentError(unnamed->path.string() +
                                    ": its name reads the same as another image's; rename one");
}

}  // namespace

bool IsImageFile(const fs::path& path) {
  constexpr auto kExtensions = std::to_array<std::string_view>(
      {".avif", ".bmp",  ".gif", ".heic", ".heif", ".j2k", ".jfif", ".jp2",
       ".jpe",  ".jpeg", ".jpf", ".jpg",  ".jpx",  ".jxl", ".pbm",  ".pgm",
       ".png",  ".pnm",  ".ppm", ".tif",  ".tiff", ".webp"});
  return std::ranges::find(kExtensions, platform::Extension(path)) != kExtensions.end();
}

absl::StatusOr<std::vector<ImageFile>> FindImages(const std::vector<fs::path>& inputs,
                                                  const fs::path& skipped) {
  std::error_code error;
  std::set<fs::path> seen = {fs::weakly_canonical(skipped, error)};
  std::vector<fs::path> paths;
  for (const fs::path& input : inputs) {
    if (fs::is_directory(input, error)) {
      RETURN_IF_ERROR(Collect(input, seen, paths));
    } else {
      paths.push_back(input);
    }
  }
  std::set<fs::path> listed;
  std::vector<ImageFile> files;
  for (const fs::path& path : paths) {
    if (listed.insert(fs::absolute(path).lexically_normal()).second)
      files.push_back({.path = path});
  }
  RETURN_IF_ERROR(NameApart(files));
  std::ranges::sort(files, {}, &ImageFile::name);
  return files;
}

}  // namespace symbench::datasets
