#include "datasets/layouts.h"

#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "datasets/folder.h"
#include "datasets/pix2per.h"

namespace symbench {
namespace {

struct Layout {
  std::string_view description;
  bool (*matches)(const std::filesystem::path&);
  absl::StatusOr<DatasetPtr> (*open)(const std::filesystem::path&);
};

constexpr Layout kLayouts[] = {
    {"PIX2PER: images/images_{art,nat} and labels/{art,nat}", IsPix2per, OpenPix2per},
    {"your own: images/ with axes.csv or centres.csv", IsOwnFolder, OpenOwnFolder},
};

}  // namespace

absl::StatusOr<DatasetPtr> OpenFolder(const std::filesystem::path& folder) {
  std::string known;
  for (const Layout& layout : kLayouts) {
    if (layout.matches(folder)) return layout.open(folder);
    absl::StrAppend(&known, "\n  ", layout.description);
  }
  return absl::NotFoundError(
      absl::StrCat(folder.string(), " is not a labelled data set in a known layout:", known));
}

}  // namespace symbench
