#include "nn/checkpoint_writer.h"

#include <archive.h>
#include <archive_entry.h>

#include <string_view>

#include "absl/strings/str_cat.h"

namespace symbench::nn {
namespace {

// Pieces of a pickle; Python's pickletools describes the instructions.
std::string Integer(int64_t value) {
  const auto narrow = static_cast<int32_t>(value);
  return "J" + std::string(reinterpret_cast<const char*>(&narrow), sizeof(narrow));
}

std::string Text(const std::string& text) {
  return "X" + Integer(std::ssize(text)).substr(1) + text;
}

std::string Tuple(const std::vector<int64_t>& values) {
  std::string tuple = "(";
  for (const int64_t value : values) tuple += Integer(value);
  return tuple + "t";
}

constexpr std::string_view kOrderedDict = "ccollections\nOrderedDict\n)R";

std::string Pickled(const CheckpointTensor& tensor, const std::string& key) {
  std::vector<int64_t> strides(tensor.shape.size(), tensor.values.size() == 1 ? 0 : 1);
  for (size_t i = strides.size(); i-- > 1;) strides[i - 1] = strides[i] * tensor.shape[i];
  return absl::StrCat("ctorch._utils\n_rebuild_tensor_v2\n((", Text("storage"),
                      "ctorch\nFloatStorage\n", Text(key), Text("cuda:0"),
                      Integer(std::ssize(tensor.values)), "tQ", Integer(0), Tuple(tensor.shape),
                      Tuple(strides), "\x89", kOrderedDict, "tR");
}

void Add(archive* zip, const std::string& name, std::string_view content) {
  archive_entry* entry = archive_entry_new();
  archive_entry_set_pathname(entry, ("archive/" + name).c_str());
  archive_entry_set_filetype(entry, AE_IFREG);
  archive_entry_set_size(entry, std::ssize(content));
  archive_write_header(zip, entry);
  archive_write_data(zip, content.data(), content.size());
  archive_entry_free(entry);
}

la_ssize_t Append(archive* /*zip*/, void* file, const void* bytes, size_t count) {
  static_cast<std::string*>(file)->append(static_cast<const char*>(bytes), count);
  return static_cast<la_ssize_t>(count);
}

}  // namespace

std::string CheckpointPickle(const std::map<std::string, CheckpointTensor>& tensors) {
  std::string pickle = absl::StrCat(
      "\x80\x02}(", Text("args"), "cargparse\nNamespace\n)\x81}", Text("seed"), Integer(1), "sb",
      Text("optimizer"), "}", Text("param_groups"), "]Nas", Text("state_dict"), kOrderedDict, "(");
  for (int key = 0; const auto& [name, tensor] : tensors) {
    absl::StrAppend(&pickle, Text("module." + name), Pickled(tensor, absl::StrCat(key++)));
  }
  return pickle + "uu.";
}

std::string WriteCheckpoint(const std::map<std::string, CheckpointTensor>& tensors,
                            std::optional<std::string_view> pickle) {
  std::string file;
  archive* zip = archive_write_new();
  archive_write_set_format_zip(zip);
  archive_write_zip_set_compression_store(zip);
  archive_write_set_bytes_per_block(zip, 0);
  archive_write_open(zip, &file, nullptr, Append, nullptr);
  for (int key = 0; const auto& [name, tensor] : tensors) {
    Add(zip, absl::StrCat("data/", key++),
        {reinterpret_cast<const char*>(tensor.values.data()),
         tensor.values.size() * sizeof(float)});
  }
  Add(zip, "data.pkl", pickle ? std::string(*pickle) : CheckpointPickle(tensors));
  Add(zip, "version", "3\n");
  archive_write_free(zip);
  return file;
}

}  // namespace symbench::nn
