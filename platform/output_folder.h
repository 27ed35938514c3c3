// The one rule for every command that writes: it replaces only a file that the same kind of command
// wrote, that nobody has changed since, and that is not among its own inputs.
//
// A folder keeps a hidden list of the files that were written there, with their hashes. Where the
// list is absent, as in a folder of format version 1 or a copy made without hidden files, files are
// recognised by their content. So is a file that stands alone.

#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>
#include "absl/status/statusor.h"
#include "platform/file_lock.h"

namespace symbench::platform {

// Contents, by the path within a folder.
using Files = std::map<std::filesystem::path, std::string>;

struct OutputKind {
  std::string name{};  // One word, such as "report".

  // The paths within a folder whose content shows them to be of this kind.
  std::function<std::vector<std::filesystem::path>(const std::filesystem::path& folder)>
      recognise{};
};

// Several threads and processes may write to one folder at once.
class OutputFolder {
 public:
  // Writes nothing yet. `inputs` are the files and folders that the command reads.
  OutputFolder(std::filesystem::path folder, OutputKind kind,
               const std::vector<std::filesystem::path>& inputs = {});
  ~OutputFolder();
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;

  const std::filesystem::path& path() const { return folder_; }

  // Whether any command has written here, and left its list.
  bool HasList() const;

  // An error that names the first of these which exists and may not be replaced.
  absl::Status Check(const std::vector<std::filesystem::path>& names);

  // Checks them all, and only then writes each atomically.
  absl::Status Write(const Files& files);

  // Removes those that may be replaced, and leaves any other.
  void RemoveOwn(const std::vector<std::filesystem::path>& names);

  // Lets a file of ours be replaced although it was edited. The caller carries its content over.
  void AcceptEdits(const std::filesystem::path& name);

  // For reading a file and writing it again while no other holder does.
  absl::StatusOr<std::unique_ptr<FileLock>> Lock() const;

 private:
  using Entry = std::pair<std::string, std::string>;  // A name, and the hash of its content.

  void ReadList();
  absl::Status CheckOne(const std::filesystem::path& name);

  std::filesystem::path folder_;
  OutputKind kind_;
  std::set<std::filesystem::path> inputs_;

  std::mutex mutex_;
  std::set<Entry> own_;
  std::string unlisted_;  // Lines for the recognised files, which join the list at the first write.
  bool written_ = false;
};

// Whether a file's content shows that symbench wrote it.
using Recogniser = std::function<bool(std::string_view content)>;

// For a file that stands alone: an error if it exists, has content and is not recognised.
absl::Status CheckOutputFile(const std::filesystem::path& path, const Recogniser& recognise);

// Up to `count` bytes from the start of a file; none if it cannot be read.
std::string FileStart(const std::filesystem::path& path, size_t count);

}  // namespace symbench::platform
