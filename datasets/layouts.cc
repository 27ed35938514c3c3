#include "datasets/layouts.h"

#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "datasets/competitions/json_sets.h"
#include "datasets/competitions/labelme.h"
#include "datasets/competitions/matlab_sets.h"
#include "datasets/folder.h"
#include "datasets/pix2per.h"

namespace symbench::datasets {
namespace {

struct Layout {
  std::string_view description;
  bool (*matches)(const std::filesystem::path&);
  absl::StatusOr<DatasetPtr> (*open)(const std::filesystem::path&);
};

constexpr Layout kLayouts[] = {
    {"PIX2PER: images/images_{art,nat} and labels/{art,nat}", IsPix2per, OpenPix2per},
    {"your own: images/ with axes.csv, centres.csv, ratings.csv or boxes.csv", IsOwnFolder,
     OpenOwnFolder},
    {"AVA: GT_AVA/AVA_GT.mat and Imgs/", IsAva, OpenAva},
    {"NYU: S/ and M/", IsNyu, OpenNyu},
    {"PSU 2013 (SDRW): reflection_training/ and reflection_testing/", IsPsu2013, OpenPsu2013},
    {"ICCV 2017: ref_s/ with label_refs.txt", IsIccv2017, OpenIccv2017},
    {"LDRS: train/, val/ and test/ with JSON labels", IsLdrs, OpenLdrs},
    {"DENDI: its root, or symmetry/rotation in it", IsDendi, OpenDendi},
    {"LabelMe: images, with a JSON file beside each", IsLabelMe, OpenLabelMe},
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

}  // namespace symbench::datasets
