#include "datasets/pix2per_manifest.h"

#include "absl/strings/str_split.h"
#include "datasets/manifests.h"

namespace symbench::datasets {

namespace {

std::vector<Pix2perEntry> ParseManifest() {
  const std::vector<std::string_view> lines =
      absl::StrSplit(ManifestFile("pix2per_manifest.csv"), '\n', absl::SkipEmpty());
  std::vector<Pix2perEntry> entries;
  for (size_t i = 1; i < lines.size(); ++i) {
    const std::vector<std::string> cells = absl::StrSplit(lines[i], ',');
    entries.push_back({cells[0], cells[1], cells[2], cells[3],
                       ParseSignatures(cells[4]).value_or(std::vector<Signature>(1))[0]});
  }
  return entries;
}

}  // namespace

const std::vector<Pix2perEntry>& Pix2perManifest() {
  static const auto& entries = *new std::vector<Pix2perEntry>(ParseManifest());
  return entries;
}

std::filesystem::path Pix2perImageFolder(const std::string& subset) {
  return "images/images_" + subset;
}

std::filesystem::path Pix2perLabelFolder(const std::string& subset) { return "labels/" + subset; }

}  // namespace symbench::datasets
