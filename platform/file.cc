#include "platform/file.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <random>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "core/text.h"
#include "platform/environment.h"

namespace symbench::platform {
namespace {

namespace fs = std::filesystem;

struct Close {
  void operator()(FILE* file) const { std::fclose(file); }
};

absl::Status Failure(int error, std::string_view action, const fs::path& path) {
  return absl::ErrnoToStatus(error, absl::StrCat("cannot ", action, " ", path.string()));
}

}  // namespace

absl::StatusOr<std::string> ReadFile(const fs::path& path) {
  std::error_code error;
  const uintmax_t size = fs::file_size(path, error);
  if (error) return Failure(error.value(), "read", path);
  if (size > kMaxFileBytes) {
    return absl::InvalidArgumentError(
        absl::StrCat(path.string(), ": ", size, " bytes is over the limit of ", kMaxFileBytes));
  }
  const std::unique_ptr<FILE, Close> file(std::fopen(path.c_str(), "rbe"));
  if (!file) return Failure(errno, "read", path);
  std::string content(size, '\0');
  if (std::fread(content.data(), 1, size, file.get()) != size) return Failure(EIO, "read", path);
  return content;
}

bool IsStream(const fs::path& path) {
  std::error_code error;
  return fs::is_other(path, error) || path == "/dev/stdout";
}

absl::Status WriteFile(const fs::path& path, std::string_view content) {
  std::error_code error;
  const bool in_place = IsStream(path);  // A rename would replace it instead of writing to it.
  RETURN_IF_ERROR(CreateFolders(path.parent_path()));
  const fs::path written = in_place ? path : TemporaryBeside(path);
  FILE* file = std::fopen(written.c_str(), "abe");
  if (file == nullptr) return Failure(errno, "write", path);
  const bool whole = std::fwrite(content.data(), 1, content.size(), file) == content.size();
  if (std::fclose(file) == 0 && whole &&
      (in_place || std::rename(written.c_str(), path.c_str()) == 0)) {
    return absl::OkStatus();
  }
  const int cause = errno;
  if (!in_place) fs::remove(written, error);
  return Failure(cause, "write", path);
}

absl::Status CreateFolders(const fs::path& folder) {
  std::error_code error;
  if (!folder.empty()) fs::create_directories(folder, error);
  return error ? Failure(error.value(), "create the folder", folder) : absl::OkStatus();
}

fs::path TemporaryBeside(const fs::path& path) {
  thread_local std::mt19937_64 unique(std::random_device{}());
  return path.parent_path() / absl::StrCat(".symbench-", getpid(), "-", absl::Hex(unique()));
}

absl::StatusOr<std::vector<fs::path>> ListFolder(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code error;
  for (fs::directory_iterator it(folder, error), end; !error && it != end; it.increment(error)) {
    if (!it->path().filename().string().starts_with('.')) entries.push_back(it->path());
  }
  if (error) return Failure(error.value(), "list the folder", folder);
  std::ranges::sort(entries);
  return entries;
}

std::string Extension(const fs::path& path) {
  return absl::AsciiStrToLower(path.extension().string());
}

std::string FolderName(const fs::path& folder) {
  return ValidUtf8(
      (fs::absolute(folder) / "").lexically_normal().parent_path().filename().string());
}

fs::path HomeFolder() {
  if (fs::path home = Variable("SYMBENCH_HOME"); !home.empty()) return home;
  const fs::path cache = Variable("XDG_CACHE_HOME");
  return (cache.empty() ? fs::path(Variable("HOME")) / ".cache" : cache) / "symbench";
}

}  // namespace symbench::platform
