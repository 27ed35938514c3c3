// MNIST's 10,000 test digits (LeCun, Cortes and Burges), from their IDX files.

#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "generators/digits/glyphs.h"

namespace symbench::generators {

inline constexpr std::string_view kMnistImagesFile = "t10k-images-idx3-ubyte.gz";
inline constexpr std::string_view kMnistLabelsFile = "t10k-labels-idx1-ubyte.gz";

// A file that claims more digits is refused from its header.
inline constexpr int kMaxMnistDigits = 100'000;

// Reads the two files in `folder`, gzipped or unpacked. Fails, naming the file, if one is missing,
// cut off or damaged, if they disagree, or if a digit is nearly blank.
absl::StatusOr<std::shared_ptr<const Glyphs>> ReadMnist(const std::filesystem::path& folder);

// The Common Visual Data Foundation's copy.
inline constexpr std::string_view kMnistUrl = "https://storage.googleapis.com/cvdf-datasets/mnist";

// Makes `folder` hold the two files, checked against their hashes, or writes nothing. `source` is
// another URL or a local folder that has them, or empty.
absl::Status FetchMnist(const std::string& source, const std::filesystem::path& folder);

}  // namespace symbench::generators
