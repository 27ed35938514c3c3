#include "runner/detect_inputs.h"

#include <map>
#include <set>
#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "core/text.h"
#include "datasets/image_files.h"

namespace symbench::runner {
namespace {

namespace fs = std::filesystem;

std::string SourceOf(const fs::path& file) {
  std::error_code ignored;
  const fs::path absolute = fs::absolute(file);
  return ValidUtf8(
      (fs::weakly_canonical(absolute.parent_path(), ignored) / absolute.filename()).string());
}

bool HoldsAnotherImage(const fs::path& folder, const io::SourceTable& earlier,
                       const std::string& name, const DetectInput& input) {
  const auto row = earlier.find(name);
  if (row != earlier.end() && row->second.source == input.source) return false;
  const fs::path map_path = folder / (name + ".png");
  if (std::error_code ignored; row == earlier.end() && !fs::exists(map_path, ignored)) return false;
  const absl::StatusOr<datasets::Sample> sample = input.load();
  if (!sample.ok()) return true;
  if (row != earlier.end()) return row->second.sha256 != sample->image.Hash();
  // A folder of format version 1 records no sources, and only the map's size can tell.
  const absl::StatusOr<io::Image> map = io::Image::Read(map_path);
  return map.ok() && map->size() != sample->image.size();
}

}  // namespace

absl::StatusOr<std::vector<DetectInput>> InputsIn(const std::vector<fs::path>& inputs,
                                                  const fs::path& out) {
  for (const fs::path& input : inputs) {
    std::error_code error;
    const fs::path folder = fs::is_directory(input) ? input : fs::absolute(input).parent_path();
    if (fs::equivalent(folder, out, error)) {
      return absl::InvalidArgumentError(absl::StrCat(
          out.string(), " holds the images, which maps could overwrite; choose another --out"));
    }
  }
  ASSIGN_OR_RETURN(const std::vector<datasets::ImageFile> files, datasets::FindImages(inputs, out));
  if (files.empty()) return absl::NotFoundError("no images in " + inputs.front().string());
  std::vector<DetectInput> images;
  images.reserve(files.size());
  for (const auto& [name, path] : files) {
    const auto load = [path]() -> absl::StatusOr<datasets::Sample> {
      ASSIGN_OR_RETURN(io::Image image, io::Image::Read(path));
      return datasets::Sample{std::move(image)};
    };
    images.push_back({name, std::nullopt, load, SourceOf(path)});
  }
  return images;
}

std::vector<DetectInput> InputsOf(const datasets::DatasetPtr& dataset) {
  std::vector<DetectInput> images;
  for (int i = 0; const datasets::Item& item : dataset->info().items) {
    images.push_back(
        {item.name, item.fold, [dataset, index = i++] { return dataset->Load(index); },
         item.path.empty() ? dataset->info().name + "/" + item.name : SourceOf(item.path)});
  }
  return images;
}

absl::StatusOr<std::vector<std::string>> NamesIn(const fs::path& folder,
                                                 const io::SourceTable& earlier,
                                                 const std::vector<DetectInput>& images) {
  std::map<std::string, std::string> by_source;
  for (const auto& [name, image] : earlier) by_source.emplace(image.source, name);
  std::vector<std::string> names(images.size());
  std::set<std::string> taken;
  const auto take = [&](size_t i, const std::string& name) {
    if (!taken.contains(name) && !HoldsAnotherImage(folder, earlier, name, images[i]))
      names[i] = *taken.insert(name).first;
  };
  for (size_t i = 0; i < images.size(); ++i) {
    const auto known = by_source.find(images[i].source);
    take(i, known == by_source.end() || images[i].fold ? images[i].name : known->second);
  }
  for (size_t i = 0; i < images.size(); ++i) {
    if (names[i].empty() && images[i].fold) {
      return absl::FailedPreconditionError(
          absl::StrCat(folder.string(), " holds the results of another image called '",
                       images[i].name, "', which would be lost; choose another --out"));
    }
    std::string longer = images[i].name;
    fs::path above = fs::path(images[i].source).parent_path();
    for (int number = 2; names[i].empty(); above = above.parent_path()) {
      longer = above.has_filename() ? absl::StrCat(above.filename().string(), "_", longer)
                                    : absl::StrCat(images[i].name, "_", number++);
      take(i, longer);
    }
  }
  return names;
}

}  // namespace symbench::runner
