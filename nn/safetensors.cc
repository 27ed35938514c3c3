#include "nn/safetensors.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "core/status_macros.h"
#include "nlohmann/json.hpp"

namespace symbench::nn {
namespace {

using nlohmann::json;

constexpr size_t kLengthBytes = sizeof(uint64_t);
constexpr const char* kMetadata = "__metadata__";

// A type's name holds its bits, as in "BF16" and "F8_E4M3"; "BOOL" is one byte.
double BytesPerValue(const std::string& type) {
  const size_t digits = type.find_first_of("0123456789");
  int bits = 0;
  const bool stated = digits != std::string::npos &&
                      absl::SimpleAtoi(type.substr(digits, type.find('_') - digits), &bits);
  return stated ? bits / 8.0 : 1;
}

absl::StatusOr<StoredTensor> ParseTensor(const std::string& name, const json& entry,
                                         std::string_view values) {
  StoredTensor tensor = {.type = entry.at("dtype"), .shape = entry.at("shape")};
  const auto [begin, end] = entry.at("data_offsets").get<std::array<uint64_t, 2>>();
  double needed = BytesPerValue(tensor.type);
  for (const int64_t side : tensor.shape) needed *= static_cast<double>(side);
  const std::string described =
      absl::StrFormat("tensor '%s' of shape %s", name, absl::StrJoin(tensor.shape, "x"));
  if (std::ranges::any_of(tensor.shape, [](int64_t side) { return side < 0; }) || end < begin ||
      needed != static_cast<double>(end - begin)) {
    return absl::InvalidArgumentError(absl::StrFormat("%s needs %.0f bytes, but is given %d to %d",
                                                      described, needed, begin, end));
  }
  if (end > values.size()) {
    return absl::InvalidArgumentError(
        absl::StrFormat("the file is cut off: %s ends at byte %d of the values, and there are %d",
                        described, end, values.size()));
  }
  tensor.bytes = values.substr(begin, end - begin);
  return tensor;
}

}  // namespace

absl::StatusOr<TensorFile> ParseSafetensors(std::string_view bytes) {
  if (bytes.size() <= kLengthBytes || bytes[kLengthBytes] != '{') {
    return absl::InvalidArgumentError("not a safetensors file");
  }
  uint64_t length = 0;
  std::memcpy(&length, bytes.data(), kLengthBytes);
  bytes.remove_prefix(kLengthBytes);
  if (length > bytes.size()) {
    return absl::InvalidArgumentError(
        absl::StrFormat("the file is cut off: its list of tensors needs %d bytes, and there are %d",
                        length, bytes.size()));
  }
  TensorFile file;
  try {
    const json contents = json::parse(bytes.substr(0, length));
    for (const auto& [name, entry] : contents.items()) {
      if (name == kMetadata) {
        entry.get_to(file.metadata);
        continue;
      }
      ASSIGN_OR_RETURN(file.tensors[name], ParseTensor(name, entry, bytes.substr(length)));
    }
  } catch (const json::exception& error) {
    return absl::InvalidArgumentError(
        absl::StrFormat("its list of tensors is damaged: %s", error.what()));
  }
  return file;
}

std::string SerialiseSafetensors(const TensorFile& file) {
  // Wider types first, so that every tensor is aligned.
  std::vector<std::pair<std::string, StoredTensor>> tensors(file.tensors.begin(),
                                                            file.tensors.end());
  std::ranges::stable_sort(tensors, {},
                           [](const auto& entry) { return -BytesPerValue(entry.second.type); });
  json contents = {{kMetadata, file.metadata}};
  size_t offset = 0;
  for (const auto& [name, tensor] : tensors) {
    contents[name] = {{"dtype", tensor.type},
                      {"shape", tensor.shape},
                      {"data_offsets", {offset, offset + tensor.bytes.size()}}};
    offset += tensor.bytes.size();
  }
  std::string header = contents.dump(-1, ' ', false, json::error_handler_t::replace);
  header.append(-header.size() % kLengthBytes, ' ');
  const uint64_t length = header.size();
  std::string bytes(reinterpret_cast<const char*>(&length), kLengthBytes);
  bytes.reserve(kLengthBytes + length + offset);
  bytes += header;
  for (const auto& [name, tensor] : tensors) bytes += tensor.bytes;
  return bytes;
}

}  // namespace symbench::nn
