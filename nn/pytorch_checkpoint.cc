#include "nn/pytorch_checkpoint.h"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "core/status_macros.h"
#include "nn/pickle.h"

namespace symbench::nn {
namespace {

constexpr int64_t kMaxUnpackedBytes = 4'000'000'000;

// By path within the archive's one folder.
using Records = std::map<std::string, std::string>;

absl::StatusOr<Records> Unzip(std::string_view bytes) {
  const std::unique_ptr<archive, decltype(&archive_read_free)> zip(archive_read_new(),
                                                                   archive_read_free);
  const auto damaged = [&] {
    const char* reason = archive_error_string(zip.get());
    return absl::InvalidArgumentError(absl::StrCat("the checkpoint is cut off or damaged (",
                                                   reason == nullptr ? "too large" : reason, ")"));
  };
  archive_read_support_format_zip_seekable(zip.get());
  if (archive_read_open_memory(zip.get(), bytes.data(), bytes.size()) != ARCHIVE_OK)
    return damaged();
  Records records;
  int64_t room = kMaxUnpackedBytes;
  archive_entry* entry = nullptr;
  for (int result = 0; (result = archive_read_next_header(zip.get(), &entry)) != ARCHIVE_EOF;) {
    if (result < ARCHIVE_WARN) return damaged();
    const int64_t size = archive_entry_size(entry);
    const char* name = archive_entry_pathname(entry);
    if (name == nullptr || size < 0 || size > room) return damaged();
    room -= size;
    const std::string path = name;
    std::string& content = records[path.substr(path.find('/') + 1)];
    // Asking for one byte more reaches the end, where the checksum is tested.
    content.resize(size + 1);
    if (archive_read_data(zip.get(), content.data(), size + 1) != size) return damaged();
    content.pop_back();
  }
  return records;
}

std::vector<int64_t> Integers(const PickledValue& sequence) {
  std::vector<int64_t> integers;
  integers.reserve(sequence.items.size());
  for (const PickledValue* item : sequence.items) integers.push_back(item->integer);
  return integers;
}

// The call is _rebuild_tensor_v2(storage, offset, shape, strides, ...), and the storage is
// ("storage", class, key, device, size). Throws std::out_of_range if a part is missing.
std::optional<StoredTensor> TensorOf(const PickledValue& call, const Records& records) {
  const std::map<std::string, std::pair<std::string, int>> types = {
      {"HalfStorage", {"F16", 2}},
      {"BFloat16Storage", {"BF16", 2}},
      {"FloatStorage", {"F32", 4}},
      {"DoubleStorage", {"F64", 8}}};
  if (call.text != "_rebuild_tensor_v2") return std::nullopt;
  const std::vector<PickledValue*>& storage = call.items.at(0)->items;
  const auto type = types.find(storage.at(1)->text);
  if (type == types.end()) return std::nullopt;
  const std::string_view values = records.at("data/" + storage.at(2)->text);
  return StoredTensor{.type = type->second.first,
                      .shape = Integers(*call.items.at(2)),
                      .bytes = values.substr(call.items.at(1)->integer * type->second.second),
                      .strides = Integers(*call.items.at(3))};
}

// An nn.Parameter is the call _rebuild_parameter(tensor, ...).
const PickledValue& WithoutParameter(const PickledValue* value) {
  const bool wrapped = value->text.starts_with("_rebuild_parameter") && !value->items.empty();
  return wrapped ? *value->items[0] : *value;
}

// Before version 1.6 a file was a row of pickles, the first of which holds this number.
bool HasOldFormat(std::string_view bytes) {
  return bytes.starts_with('\x80') &&
         bytes.substr(0, 32).find("\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19") != bytes.npos;
}

const PickledValue* StateOf(const PickledValue* root) {
  for (size_t i = 0; i + 1 < root->entries.size(); i += 2) {
    const std::string& key = root->entries[i]->text;
    const bool names_state = key == "state_dict" || key == "model_state_dict" || key == "model";
    if (names_state && !root->entries[i + 1]->entries.empty()) return root->entries[i + 1];
  }
  return root;
}

}  // namespace

bool IsPyTorchCheckpoint(std::string_view bytes) {
  return bytes.starts_with("PK\3\4") || HasOldFormat(bytes);
}

absl::StatusOr<TensorFile> ParsePyTorchCheckpoint(std::string_view bytes) {
  if (HasOldFormat(bytes)) {
    return absl::InvalidArgumentError(
        "it has the format of torch.save from before PyTorch 1.6. Convert it in a later PyTorch "
        "with "
        "torch.save(torch.load(OLD, map_location='cpu'), NEW)");
  }
  ASSIGN_OR_RETURN(Records unzipped, Unzip(bytes));
  if (!unzipped.contains("data.pkl")) {
    return absl::InvalidArgumentError("a zip archive without data.pkl is not a PyTorch checkpoint");
  }
  const auto records = std::make_shared<const Records>(std::move(unzipped));
  ASSIGN_OR_RETURN(const Pickle pickle, Unpickle(records->at("data.pkl")));
  if (StateOf(pickle.root)->entries.empty()) {
    return absl::InvalidArgumentError(
        "it holds no dictionary of tensors; save the model's state_dict()");
  }
  TensorFile file = {.storage = records};
  const std::vector<PickledValue*>& entries = StateOf(pickle.root)->entries;
  for (size_t i = 0; i + 1 < entries.size(); i += 2) {
    const std::string name(absl::StripPrefix(entries[i]->text, "module."));
    try {
      if (auto tensor = TensorOf(WithoutParameter(entries[i + 1]), *records))
        file.tensors[name] = *std::move(tensor);
    } catch (const std::out_of_range&) {
      return absl::InvalidArgumentError("the checkpoint lacks the values of tensor '" + name + "'");
    }
  }
  return file;
}

}  // namespace symbench::nn
