#include "nn/mapped_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <memory>

#include "core/status_macros.h"
#include "nn/safetensors.h"

namespace symbench::nn {

absl::StatusOr<TensorFile> MapSafetensors(const std::filesystem::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return absl::ErrnoToStatus(errno, "cannot open it");
  const auto size = static_cast<size_t>(lseek(descriptor, 0, SEEK_END));
  void* const start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  const int error = errno;
  close(descriptor);
  if (start == MAP_FAILED) return absl::ErrnoToStatus(error, "cannot map it");
  const std::shared_ptr<void> storage(start, [size](void* bytes) { munmap(bytes, size); });
  ASSIGN_OR_RETURN(TensorFile file, ParseSafetensors({static_cast<const char*>(start), size}));
  file.storage = storage;
  return file;
}

}  // namespace symbench::nn
