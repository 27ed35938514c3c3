#include "runner/find_dataset.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/names.h"
#include "datasets/layouts.h"
#include "generators/registry.h"
#include "platform/file.h"

namespace symbench::runner {

namespace fs = std::filesystem;

fs::path DefaultDataFolder() {
  const char* folder = std::getenv("SYMBENCH_DATA");
  return folder != nullptr && *folder != '\0' ? fs::path(folder) : platform::HomeFolder() / "data";
}

absl::StatusOr<datasets::DatasetPtr> OpenDataset(const std::string& name,
                                                 const fs::path& data_folder) {
  std::vector<std::string> known = PresentFolders(data_folder);
  if (std::ranges::find(known, name) != known.end())
    return datasets::OpenFolder(data_folder / name);
  for (const generators::GeneratedSet& set : generators::AllGeneratedSets()) {
    if (set.name == name) return set.make();
    known.push_back(set.name);
  }
  if (fs::is_directory(name)) return datasets::OpenFolder(name);
  if (name == "pix2per") {
    return absl::NotFoundError(absl::StrCat("pix2per is not under ", data_folder.string(),
                                            "; run `symbench fetch pix2per`, or set --data-dir"));
  }
  if (std::ranges::find(known, "pix2per") == known.end()) known.emplace_back("pix2per");
  return UnknownName("data set or folder", name, std::move(known));
}

std::vector<std::string> PresentFolders(const fs::path& data_folder) {
  std::vector<std::string> names;
  for (const fs::path& entry :
       platform::ListFolder(data_folder).value_or(std::vector<fs::path>())) {
    if (fs::is_directory(entry)) names.push_back(entry.filename());
  }
  return names;
}

}  // namespace symbench::runner
