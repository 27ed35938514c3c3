#include "generators/digits/dataset.h"

#include <memory>
#include <system_error>
#include <utility>

#include "core/status_macros.h"
#include "generators/digits/mnist.h"
#include "generators/options/range.h"

namespace symbench {
namespace {

class DigitDataset : public Dataset {
 public:
  DigitDataset(DigitOptions options, uint64_t seed, int count)
      : Dataset({.name = "digits",
                 .items = NumberedItems("digits", count),
                 .labels_centres = options.weights[static_cast<int>(ElementType::kRotation)] > 0}),
        options_(std::move(options)),
        seed_(seed) {}

  absl::StatusOr<Sample> Load(int index) const override {
    DigitScene scene = MakeDigitScene(options_, seed_, index);
    return Sample{Picture(scene.pixels), std::move(scene.truth)};
  }

 private:
  DigitOptions options_;
  uint64_t seed_;
};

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

absl::StatusOr<DatasetPtr> MakeDigitDataset(const DigitOptions& options, uint64_t seed, int count) {
  RETURN_IF_ERROR(Validate(options));
  RETURN_IF_ERROR(CheckRange("count", count, 1, kMaxGeneratedScenes));
  return std::make_shared<DigitDataset>(options, seed, count);
}

}  // namespace symbench
