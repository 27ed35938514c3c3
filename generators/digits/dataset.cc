#include "generators/digits/dataset.h"

#include <memory>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/parallel.h"
#include "core/settings.h"
#include "core/status_macros.h"
#include "generators/digits/mnist.h"
#include "io/csv.h"

namespace symbench::generators {
namespace {

class DigitDataset : public datasets::Dataset {
 public:
  DigitDataset(DigitOptions options, uint64_t seed, int count)
      : datasets::Dataset(
            {.name = "digits",
             .items = datasets::NumberedItems("digits", count),
             .labels_centres = options.weights[static_cast<int>(ElementType::kRotation)] > 0}),
        options_(std::move(options)),
        seed_(seed) {}

  absl::StatusOr<datasets::Sample> Load(int index) const override {
    DigitScene scene = MakeDigitScene(options_, seed_, index);
    return datasets::Sample{io::Image(scene.pixels), std::move(scene.truth)};
  }

 private:
  DigitOptions options_;
  uint64_t seed_;
};

std::string ElementRows(const std::string& image, const DigitScene& scene) {
  std::string rows;
  for (const auto& [type, box, homography] : scene.elements) {
    absl::StrAppend(&rows, image, ",", kElementNames[static_cast<int>(type)], ",",
                    absl::StrJoin({box.x, box.y, box.width, box.height}, ","));
    for (const double entry : homography.val) absl::StrAppend(&rows, ",", io::CsvNumber(entry));
    rows += "\n";
  }
  return rows;
}

}  // namespace

absl::StatusOr<DigitOptions> DigitOptionsFrom(const std::filesystem::path& data_dir) {
  const auto present = [&](const char* name) {
    std::error_code ignored;
    return !data_dir.empty() && std::filesystem::is_directory(data_dir / name, ignored);
  };
  DigitOptions options;
  if (present("mnist")) {
    ASSIGN_OR_RETURN(options.glyphs, ReadMnist(data_dir / "mnist"));
  }
  if (present("textures")) {
    ASSIGN_OR_RETURN(options.textures, ReadTextures(data_dir / "textures"));
  }
  return options;
}

absl::StatusOr<datasets::DatasetPtr> MakeDigitDataset(const DigitOptions& options, uint64_t seed,
                                                      int count) {
  RETURN_IF_ERROR(Validate(options));
  RETURN_IF_ERROR(CheckRange("count", count, 1, datasets::kMaxGeneratedScenes));
  return std::make_shared<DigitDataset>(options, seed, count);
}

absl::Status WriteDigitFolder(const DigitOptions& options, uint64_t seed, int count,
                              const datasets::FolderOutput& output) {
  ASSIGN_OR_RETURN(const datasets::DatasetPtr dataset, MakeDigitDataset(options, seed, count));

  std::vector<std::string> rows(count);
  RETURN_IF_ERROR(ParallelFor(count, output.jobs, [&](int i) {
    rows[i] = ElementRows(dataset->info().items[i].name, MakeDigitScene(options, seed, i));
    return absl::OkStatus();
  }));
  return datasets::WriteOwnFolder(
      *dataset, output,
      {{"elements.csv", "image,type,left,top,width,height,h11,h12,h13,h21,h22,h23,h31,h32,h33\n" +
                            absl::StrJoin(rows, "")}});
}

}  // namespace symbench::generators
