// A safetensors file that holds only lists of 32-bit numbers, as a forest needs.

#pragma once

#include <map>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace symbench::recursive_wavelet {

struct ListFile {
  struct List {
    std::string type{};  // "F32" or "I32".
    std::string_view bytes{};
  };

  std::map<std::string, List> lists{};
  std::map<std::string, std::string> metadata{};
};

// The result points into `bytes`.
absl::StatusOr<ListFile> ParseListFile(std::string_view bytes);

std::string SerialiseListFile(const ListFile& file);

}  // namespace symbench::recursive_wavelet
