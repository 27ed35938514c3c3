#include "platform/file_lock.h"

#include <fcntl.h>
#include <unistd.h>
#include <cerrno>
#include "core/status_macros.h"
#include "platform/file.h"

namespace symbench::platform {

absl::StatusOr<std::unique_ptr<FileLock>> FileLock::Take(const std::filesystem::path& path,
                                                         int number) {
  RETURN_IF_ERROR(CreateFolders(path.parent_path()));
  std::unique_ptr<FileLock> lock(new FileLock);
  lock->path_ = path;
  lock->descriptor_ =
      open(path.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC | O_NOFOLLOW, 0666);
  if (lock->descriptor_ < 0) return lock->Failure();
  struct flock byte = {
      .l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = number, .l_len = 1, .l_pid = 0};
  while (fcntl(lock->descriptor_, F_OFD_SETLKW, &byte) != 0 && errno == EINTR) {
  }
  return lock;
}

FileLock::~FileLock() {
  if (descriptor_ >= 0) close(descriptor_);
}

absl::Status FileLock::Append(std::string_view text) const {
  errno = ENOSPC;  // What a short write means.
  return write(descriptor_, text.data(), text.size()) == std::ssize(text) ? absl::OkStatus()
                                                                          : Failure();
}

absl::Status FileLock::Replace(std::string_view text) const {
  return ftruncate(descriptor_, 0) == 0 ? Append(text) : Failure();
}

absl::Status FileLock::Failure() const {
  const int error = errno;
  return absl::ErrnoToStatus(error, "cannot write " + path_.string());
}

}  // namespace symbench::platform
