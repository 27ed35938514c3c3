// The files of PIX2PER at the authors' pinned revision, by name and hash.

#pragma once

#include <filesystem>
#include <string>
#include <vector>
#include "core/signature.h"

namespace symbench::datasets {

struct Pix2perEntry {
  std::string subset{};  // As in the authors' folders: "art" or "nat".
  std::string name{};
  std::string image_sha256{};
  std::string labels_sha256{};
  Signature signature{};
};

// All 400, each subset sorted by bytes.
const std::vector<Pix2perEntry>& Pix2perManifest();

// Where a subset keeps its files, from the root of the set.
std::filesystem::path Pix2perImageFolder(const std::string& subset);
std::filesystem::path Pix2perLabelFolder(const std::string& subset);

}  // namespace symbench::datasets
