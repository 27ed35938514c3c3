#include "datasets/fetch.h"

#include <archive.h>
#include <archive_entry.h>

#include "core/hash.h"
#include "core/status_matchers.h"
#include "platform/scratch_folder.h"

namespace symbench::datasets {
namespace {

namespace fs = std::filesystem;

std::string TarGz(const std::map<std::string, std::string>& files) {
  std::string bytes(1 << 16, '\0');
  size_t used = 0;
  archive* writer = archive_write_new();
  archive_write_add_filter_gzip(writer);
  archive_write_set_format_pax(writer);
  archive_write_set_bytes_in_last_block(writer, 1);
  archive_write_open_memory(writer, bytes.data(), bytes.size(), &used);
  for (const auto& [path, content] : files) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, path.c_str());
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_size(entry, content.size());
    archive_write_header(writer, entry);
    archive_write_data(writer, content.data(), content.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  return bytes.substr(0, used);
}

class FetchTest : public testing::Test {
 protected:
  absl::Status Fetch(const std::string& archive) const {
    const ArchivedSet set{
        .url = "file://" + source.Write("set.tar.gz", archive).string(),
        .manifest = {{"images/a b.jpg", Sha256("pixels")}, {"labels/a b.csv", Sha256("axes")}},
        .by_hand = "Ask the authors."};
    return FetchArchive(set, "", data / "set");
  }

  const std::string good =
      TarGz({{"r/S/a b.jpg", "pixels"}, {"r/S/a b.csv", "axes"}, {"../x.py", "code"}});
  platform::ScratchFolder source;
  platform::ScratchFolder data;
};

TEST_F(FetchTest, InstallsThePinnedFilesAndNoOthers) {
  ASSERT_OK(Fetch(good));
  EXPECT_EQ(*platform::ReadFile(data / "set/images/a b.jpg"), "pixels");
  EXPECT_EQ(std::distance(fs::recursive_directory_iterator(data.path()), {}), 5);
  EXPECT_OK(Fetch("a set that is there is not downloaded again"));
}

TEST_F(FetchTest, AFaultySourceLeavesNothingAndSaysWhatToDo) {
  EXPECT_THAT(Fetch(TarGz({{"a b.jpg", "pixels"}, {"a b.csv", "edited"}})),
              FailsWith("labels/a b.csv", "Ask the authors.", (data / "set").string()));
  EXPECT_THAT(Fetch(good.substr(0, good.size() / 2)), FailsWith("not a whole archive"));
  EXPECT_THAT(Fetch("<html>Sign in</html>"), FailsWith("not a whole archive"));
  EXPECT_THAT(FetchArchive(Pix2perArchive(), "file://" + (source / "none").string(), data / "set"),
              FailsWith("cannot download", "ask its authors"));
  EXPECT_TRUE(fs::is_empty(data.path()));
}

TEST_F(FetchTest, CompletesAPartButNeverReplacesAUsersFile) {
  data.Write("set/labels/a b.csv", "my own edit");
  EXPECT_THAT(Fetch(good), FailsWith("other content", "labels/a b.csv"));
  EXPECT_EQ(*platform::ReadFile(data / "set/labels/a b.csv"), "my own edit");
  data.Write("set/labels/a b.csv", "axes");
  EXPECT_OK(Fetch(good));
  EXPECT_EQ(*platform::ReadFile(data / "set/images/a b.jpg"), "pixels");
}

}  // namespace
}  // namespace symbench::datasets
