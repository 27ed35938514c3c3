#include "datasets/name_index.h"

#include <ranges>
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "core/text.h"
#include "datasets/image_files.h"

namespace symbench::datasets {
namespace {

std::vector<std::string> PathParts(std::string_view path) {
  std::vector<std::string> parts = absl::StrSplit(path, absl::ByAnyChar("/\\"), absl::SkipEmpty());
  std::erase_if(parts, [](const std::string& part) { return part == "." || part == ".."; });
  return parts;
}

// The names that FindImages may have given to this path, the most telling first.
std::vector<std::string> PossibleNames(std::string_view path) {
  std::vector<std::string> whole = {std::string(path)};
  std::string tail;
  const std::vector<std::string> parts = PathParts(path);
  for (const std::string& part : parts | std::views::reverse) {
    tail = tail.empty() ? part : absl::StrCat(part, "_", tail);
    whole.insert(whole.begin() + 1, tail);
  }
  std::vector<std::string> names;
  for (const std::string& name : whole) {
    names.push_back(name);
    if (IsImageFile(name)) names.push_back(name.substr(0, name.rfind('.')));
  }
  return names;
}

}  // namespace

NameIndex::NameIndex(const std::vector<std::string>& names) {
  for (int i = 0; i < std::ssize(names); ++i) {
    exact_.emplace(Composed(names[i]), i);
    if (const auto [entry, is_new] = folded_.emplace(Folded(names[i]), i); !is_new)
      entry->second.reset();
  }
}

std::optional<int> NameIndex::Find(std::string_view name) const {
  if (const auto found = exact_.find(Composed(name)); found != exact_.end()) return found->second;
  for (const std::string& possible : PossibleNames(name)) {
    if (const auto found = exact_.find(Composed(possible)); found != exact_.end())
      return found->second;
    if (const auto found = folded_.find(Folded(possible)); found != folded_.end() && found->second)
      return found->second;
  }
  return std::nullopt;
}

absl::Status NameIndex::Claim(std::string_view name, int position) {
  const auto folder = [](std::string_view path) {
    const std::vector<std::string> parts = PathParts(path);
    return parts.size() < 2 ? "" : Folded(parts[parts.size() - 2]);
  };
  if (folder(name).empty()) return absl::OkStatus();
  const std::string& earlier = paths_.emplace(position, name).first->second;
  if (folder(earlier) == folder(name)) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("'", earlier, "' and '", name,
                   "' are in different folders, and only one image has that name"));
}

}  // namespace symbench::datasets
