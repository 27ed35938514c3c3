#include "platform/output_folder.h"

#include <fstream>
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "core/hash.h"
#include "core/status_macros.h"
#include "platform/file.h"

namespace symbench::platform {
namespace {

namespace fs = std::filesystem;

// Each line is a kind, a hash and an escaped name. A line is added before its file is written, so
// the file is ours whenever the command is killed.
constexpr char kList[] = ".written_by_symbench";
constexpr int kListLock = 0;
constexpr int kCallersLock = 1;

struct Listed {
  std::string name{};
  std::string kind{};
  std::string hash{};

  auto operator<=>(const Listed&) const = default;
  std::string Line() const { return absl::StrCat(kind, " ", hash, " ", absl::CEscape(name), "\n"); }
};

std::set<Listed> ListedIn(const fs::path& folder) {
  const std::string text = ReadFile(folder / kList).value_or("");
  std::set<Listed> all;
  for (const std::string_view line : absl::StrSplit(text, absl::ByAnyChar("\r\n"))) {
    const std::vector<std::string> words = absl::StrSplit(line, absl::MaxSplits(' ', 2));
    if (std::string name; words.size() == 3 && absl::CUnescape(words[2], &name))
      all.insert({name, words[0], words[1]});
  }
  return all;
}

// Empty if it cannot be read.
std::string HashOfFile(const fs::path& path) {
  const absl::StatusOr<std::string> content = ReadFile(path);
  return content.ok() ? Sha256(*content) : "";
}

bool HoldsNothing(const fs::path& path) {
  std::error_code error;
  return !fs::exists(fs::symlink_status(path, error)) || fs::file_size(path, error) == 0;
}

absl::Status WouldBeLost(const fs::path& path, std::string_view why,
                         std::string_view other = "--out") {
  return absl::FailedPreconditionError(absl::StrCat(
      path.string(), " ", why, ", and would be lost. Move it, or choose another ", other));
}

constexpr char kForeign[] = "was not written by this command of symbench";

}  // namespace

OutputFolder::OutputFolder(fs::path folder, OutputKind kind, const std::vector<fs::path>& inputs)
    : folder_(std::move(folder)), kind_(std::move(kind)) {
  std::error_code error;
  if (!fs::exists(folder_ / ".", error)) return;
  for (const fs::path& input : inputs) inputs_.insert(fs::canonical(input, error));
  ReadList();
  if (!own_.empty() || !kind_.recognise) return;
  for (const fs::path& name : kind_.recognise(folder_)) {
    const Listed file = {name, kind_.name, HashOfFile(folder_ / name)};
    if (file.hash.empty()) continue;
    own_.emplace(file.name, file.hash);
    unlisted_ += file.Line();
  }
}

// Sorts the list, and drops the hashes of contents that were replaced.
OutputFolder::~OutputFolder() {
  if (!written_) return;
  const auto lock = FileLock::Take(folder_ / kList, kListLock);
  if (!lock.ok()) return;
  std::map<std::string, std::vector<Listed>> by_name;
  for (const Listed& file : ListedIn(folder_)) by_name[file.name].push_back(file);
  std::string text;
  for (const auto& [name, versions] : by_name) {
    const auto current =
        versions.size() == 1
            ? versions.end()
            : std::ranges::find(versions, HashOfFile(folder_ / name), &Listed::hash);
    text += (current == versions.end() ? versions[0] : *current).Line();
  }
  (*lock)->Replace(text).IgnoreError();
}

void OutputFolder::ReadList() {
  for (const Listed& file : ListedIn(folder_)) {
    if (file.kind == kind_.name) own_.emplace(file.name, file.hash);
  }
}

absl::Status OutputFolder::CheckOne(const fs::path& name) {
  const fs::path path = folder_ / name;
  if (HoldsNothing(path)) return absl::OkStatus();
  std::error_code error;
  for (fs::path part = fs::canonical(path, error); part.has_relative_path();
       part = part.parent_path()) {
    if (inputs_.contains(part)) return WouldBeLost(path, "is an input of this command");
  }
  const Entry entry(name, HashOfFile(path));
  if (!own_.contains(entry)) ReadList();  // Another process may have written it meanwhile.
  if (own_.contains(entry)) return absl::OkStatus();
  const auto earlier = own_.lower_bound({name, ""});
  const bool edited = earlier != own_.end() && earlier->first == name;
  return WouldBeLost(path, edited ? "has been changed since symbench wrote it" : kForeign);
}

bool OutputFolder::HasList() const {
  std::error_code ignored;
  return fs::exists(folder_ / kList, ignored);
}

absl::Status OutputFolder::Check(const std::vector<fs::path>& names) {
  std::unique_ptr<FileLock> list;
  if (HasList()) {
    ASSIGN_OR_RETURN(list, FileLock::Take(folder_ / kList, kListLock));
  }
  const std::scoped_lock lock(mutex_);
  for (const fs::path& name : names) RETURN_IF_ERROR(CheckOne(name));
  return absl::OkStatus();
}

absl::Status OutputFolder::Write(const Files& files) {
  std::vector<fs::path> names;
  std::vector<Entry> entries;
  std::string lines = "\n";  // A full disk may have cut the last line off.
  for (const auto& [name, content] : files) {
    names.push_back(name);
    lines += Listed{name, kind_.name, entries.emplace_back(name, Sha256(content)).second}.Line();
  }
  RETURN_IF_ERROR(Check(names));
  ASSIGN_OR_RETURN(const auto list, FileLock::Take(folder_ / kList, kListLock));
  const std::scoped_lock lock(mutex_);
  RETURN_IF_ERROR(list->Append(lines + unlisted_));
  unlisted_.clear();
  written_ = true;
  own_.insert(entries.begin(), entries.end());
  for (const auto& [name, content] : files) RETURN_IF_ERROR(WriteFile(folder_ / name, content));
  return absl::OkStatus();
}

void OutputFolder::RemoveOwn(const std::vector<fs::path>& names) {
  const std::scoped_lock lock(mutex_);
  for (const fs::path& name : names) {
    if (std::error_code ignored; CheckOne(name).ok()) fs::remove(folder_ / name, ignored);
  }
}

void OutputFolder::AcceptEdits(const fs::path& name) {
  const std::scoped_lock lock(mutex_);
  ReadList();
  const auto earlier = own_.lower_bound({name, ""});
  if (earlier != own_.end() && earlier->first == name)
    own_.emplace(name, HashOfFile(folder_ / name));
}

absl::StatusOr<std::unique_ptr<FileLock>> OutputFolder::Lock() const {
  return FileLock::Take(folder_ / kList, kCallersLock);
}

absl::Status CheckOutputFile(const fs::path& path, const Recogniser& recognise) {
  if (IsStream(path) || HoldsNothing(path)) return absl::OkStatus();
  ASSIGN_OR_RETURN(const std::string content, ReadFile(path));
  return recognise(content) ? absl::OkStatus() : WouldBeLost(path, kForeign, "file");
}

std::string FileStart(const fs::path& path, size_t count) {
  std::string start(count, '\0');
  std::error_code error;
  if (!fs::is_regular_file(path, error)) return "";
  start.resize(std::ifstream(path, std::ios::binary)
                   .read(start.data(), static_cast<std::streamsize>(count))
                   .gcount());
  return start;
}

}  // namespace symbench::platform
