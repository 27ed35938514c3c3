// Getting public data sets from their authors.

#pragma once

#include <filesystem>
#include <string>

#include "absl/status/status.h"
#include "platform/download.h"

namespace symbench::datasets {

// A data set that its authors publish as one archive.
struct ArchivedSet {
  std::string url{};
  platform::Manifest manifest{};
  std::string by_hand{};  // How to get it if the download fails.
};

ArchivedSet Pix2perArchive();

// Makes `folder` hold the set, checked against its hashes, or writes nothing. `source` is another
// URL or a local archive to use in place of the authors', or empty.
absl::Status FetchArchive(const ArchivedSet& set, const std::string& source,
                          const std::filesystem::path& folder);

}  // namespace symbench::datasets
