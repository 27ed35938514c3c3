#include "datasets/pix2per.h"

#include <algorithm>

#include "core/status_matchers.h"
#include "datasets/pix2per_manifest.h"
#include "platform/scratch_folder.h"

namespace symbench::datasets {
namespace {

void AddImage(const platform::ScratchFolder& folder, const Pix2perEntry& entry,
              const std::string& rows = "") {
  folder.Write((Pix2perImageFolder(entry.subset) / (entry.name + ".jpg")).string(),
               io::EncodeImage(cv::Mat1b::zeros(8, 8), ".jpg"));
  folder.Write((Pix2perLabelFolder(entry.subset) / (entry.name + ".csv")).string(),
               ",centerX,centerY,width_box,height_box,axis,rotation,num_labels\n" + rows);
}

TEST(Pix2per, APartKeepsTheFoldsOfTheWholeSet) {
  const std::vector<Pix2perEntry>& manifest = Pix2perManifest();
  ASSERT_EQ(manifest.size(), kPix2perImages);
  const platform::ScratchFolder folder;
  for (const int index : {3, 7, 204}) AddImage(folder, manifest[index]);
  ASSERT_OK_AND_ASSIGN(const DatasetPtr dataset, OpenPix2per(folder.path()));
  const std::vector<Item>& items = dataset->info().items;
  EXPECT_THAT(items,
              testing::ElementsAre(testing::Field(&Item::fold, 3), testing::Field(&Item::fold, 2),
                                   testing::Field(&Item::fold, 4)));
  EXPECT_EQ(items[2].subset, "natural");
  EXPECT_EQ(dataset->info().absent.size(), 397);
}

TEST(Pix2per, AFixedSampleIsBalancedAndGrowsByAddingImages) {
  const platform::ScratchFolder folder;
  for (const Pix2perEntry& entry : Pix2perManifest()) AddImage(folder, entry);
  ASSERT_OK_AND_ASSIGN(const DatasetPtr dataset, OpenPix2per(folder.path()));
  const DatasetInfo sample = FixedSample(dataset, 20)->info();
  EXPECT_EQ(std::ranges::count(sample.items, "art", &Item::subset), 10);
  EXPECT_EQ(std::ranges::count(sample.items, 4, &Item::fold), 4);
  EXPECT_THAT(ItemNames(FixedSample(dataset, 7)->info()), testing::IsSubsetOf(ItemNames(sample)));
}

TEST(Pix2per, AnAxisIsAMidlineOfItsBox) {
  const platform::ScratchFolder folder;
  AddImage(folder, {"art", "a"},
           "9,50,40,20,60,vertical_axis,0.0,35\n1,50,40,20,60,horizontal_axis,0.0,3\n");
  ASSERT_OK_AND_ASSIGN(const Sample sample, (*OpenPix2per(folder.path()))->Load(0));
  EXPECT_EQ(sample.truth.axes.at(0).segment, (Segment{{50, 10}, {50, 70}}));
  EXPECT_EQ(sample.truth.axes.at(0).votes, 35);
  EXPECT_EQ(sample.truth.axes.at(1).segment, (Segment{{40, 40}, {60, 40}}));
}

TEST(Pix2per, AFileWithoutItsPartnerIsNamed) {
  const platform::ScratchFolder folder;
  AddImage(folder, {"art", "a"});
  folder.Write("labels/art/lonely.csv", "");
  folder.Write("images/images_art/bare.jpg", "");
  EXPECT_THAT(OpenPix2per(folder.path()), FailsWith("lonely.csv", "bare.jpg"));
}

}  // namespace
}  // namespace symbench::datasets
