#include "datasets/fetch.h"

#include <map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/hash.h"
#include "core/status_macros.h"
#include "datasets/pix2per_manifest.h"

namespace symbench::datasets {

ArchivedSet Pix2perArchive() {
  const std::string repository = "https://github.com/GMuradas99/PIX2PER-Official-Implementation";
  const std::string revision = "d7c5afc5912721247f890e707432cce52f2a2fc5";
  ArchivedSet set{
      .url = absl::StrCat(repository, "/archive/", revision, ".tar.gz"),
      .by_hand = absl::StrCat("Get the folder PIX2PER of ", repository, " (revision ",
                              revision.substr(0, 7),
                              "), or ask its authors for it (doi:10.1016/j.visres.2026.108825). "
                              "It holds images/ and labels/.")};
  for (const Pix2perEntry& entry : Pix2perManifest()) {
    set.manifest[Pix2perImageFolder(entry.subset) / (entry.name + ".jpg")] = entry.image_sha256;
    set.manifest[Pix2perLabelFolder(entry.subset) / (entry.name + ".csv")] = entry.labels_sha256;
  }
  return set;
}

absl::Status FetchArchive(const ArchivedSet& set, const std::string& source,
                          const std::filesystem::path& folder) {
  if (platform::Matches(folder, set.manifest)) return absl::OkStatus();
  absl::Status status = [&]() -> absl::Status {
    ASSIGN_OR_RETURN(const std::string archive,
                     platform::Download(source.empty() ? set.url : source));
    // Files are known by their hash alone, so no path in the archive decides where one goes.
    std::map<std::string, std::string> contents;
    RETURN_IF_ERROR(platform::ReadArchive(archive, [&](std::string content) {
      std::string sha256 = Sha256(content);
      contents.emplace(std::move(sha256), std::move(content));
    }));
    return platform::Install(folder, set.manifest, contents);
  }();
  if (status.ok()) return status;
  return {status.code(), absl::StrCat(status.message(), "\n", set.by_hand, " Save it as ",
                                      folder.string(), ", or give an archive of it to --from.")};
}

}  // namespace symbench::datasets
