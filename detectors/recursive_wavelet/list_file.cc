#include "detectors/recursive_wavelet/list_file.h"

#include <cstdint>
#include <cstring>

#include "nlohmann/json.hpp"

namespace symbench::recursive_wavelet {
namespace {

using nlohmann::json;

constexpr char kMetadata[] = "__metadata__";

}  // namespace

absl::StatusOr<ListFile> ParseListFile(std::string_view bytes) {
  uint64_t length = 0;
  std::memcpy(&length, bytes.data(), std::min(bytes.size(), sizeof length));
  ListFile file;
  try {
    const json header = json::parse(bytes.substr(sizeof length, length));
    const std::string_view values = bytes.substr(sizeof length).substr(length);
    for (const auto& [name, entry] : header.items()) {
      if (name == kMetadata) {
        entry.get_to(file.metadata);
        continue;
      }
      const auto [begin, end] = entry.at("data_offsets").get<std::pair<size_t, size_t>>();
      if (begin > end || end > values.size()) {
        return absl::InvalidArgumentError("the tensor '" + name + "' is cut off");
      }
      file.lists[name] = {entry.at("dtype"), values.substr(begin, end - begin)};
    }
  } catch (const std::exception&) {
    return absl::InvalidArgumentError("not a safetensors file");
  }
  return file;
}

std::string SerialiseListFile(const ListFile& file) {
  json header = {{kMetadata, file.metadata}};
  std::string values;
  for (const auto& [name, list] : file.lists) {
    header[name] = {{"dtype", list.type},
                    {"shape", json::array({list.bytes.size() / 4})},
                    {"data_offsets", {values.size(), values.size() + list.bytes.size()}}};
    values += list.bytes;
  }
  std::string text = header.dump();
  text.resize((text.size() + 7) / 8 * 8, ' ');
  const uint64_t length = text.size();
  return std::string(reinterpret_cast<const char*>(&length), sizeof length) + text + values;
}

}  // namespace symbench::recursive_wavelet
