#include "datasets/image_files.h"

#include "core/status_matchers.h"
#include "datasets/name_index.h"
#include "platform/scratch_folder.h"

namespace symbench::datasets {
namespace {

std::vector<std::string> Names(const std::vector<std::string>& files) {
  const platform::ScratchFolder folder;
  for (const std::string& file : files) folder.Write(file, "");
  std::vector<std::string> names;
  const auto images = FindImages({folder.path(), folder / files[0]});
  for (const ImageFile& found : images.value()) {
    names.push_back(found.name);
  }
  return names;
}

TEST(ImageFiles, ANameIsTheFileNameWithoutItsLastExtension) {
  EXPECT_THAT(Names({"my_net-v1.2.JPG", "deep/é(1).png", "notes.txt", "._a.jpg"}),
              testing::ElementsAre("my_net-v1.2", "é(1)"));
}

TEST(ImageFiles, ImagesWithOneStemGetDifferentNames) {
  EXPECT_THAT(Names({"a.jpg", "a.png", "b.png"}), testing::ElementsAre("a.jpg", "a.png", "b"));
  EXPECT_THAT(Names({"x/a.jpg", "y/a.jpg"}), testing::ElementsAre("x_a", "y_a"));
  EXPECT_THAT(Names({"x/a.jpg", "y/a.jpg", "x_a.png"}),
              testing::ElementsAre("x_a", "x_a.jpg", "y_a"));
}

TEST(ImageFiles, ALinkToAParentFolderIsNotFollowedForEver) {
  const platform::ScratchFolder folder;
  folder.Write("in/a.png", "");
  std::filesystem::create_directory_symlink(folder.path(), folder / "in/up");
  EXPECT_EQ(FindImages({folder.path()})->size(), 1);
}

TEST(NameIndex, TakesPathsAndAnotherLetterCaseWhereOneImageFits) {
  NameIndex index({"a", "left_b", "right_b", "Twin", "twin", "\u00C9lan"});
  for (const char* name : {"images/a.jpg", R"(..\images\a.jpg)", R"(C:\My data\A.JPG)", "./a"})
    EXPECT_EQ(index.Find(name), 0) << name;
  EXPECT_EQ(index.Find("/data/right/b.png"), 2);
  EXPECT_EQ(index.Find("b.png"), std::nullopt);
  EXPECT_EQ(index.Find("twin.png"), 4);
  EXPECT_EQ(index.Find("TWIN"), std::nullopt);
  EXPECT_EQ(index.Find("\u00E9LAN"), 5);

  EXPECT_OK(index.Claim("train/a.jpg", 0));
  EXPECT_OK(index.Claim(R"(data\train\a.jpg)", 0));
  EXPECT_THAT(index.Claim("test/a.jpg", 0), FailsWith("'train/a.jpg' and 'test/a.jpg'"));
}

TEST(NameIndex, MatchesEitherUnicodeFormWithOrWithoutTheExtension) {
  const NameIndex index({"a", "e\u0301", "v1.2"});
  EXPECT_EQ(index.Find("\u00E9"), 1);
  EXPECT_EQ(index.Find("a.JPG"), 0);
  EXPECT_EQ(index.Find("v1.2"), 2);
  EXPECT_EQ(index.Find("a.2"), std::nullopt);
}

}  // namespace
}  // namespace symbench::datasets
