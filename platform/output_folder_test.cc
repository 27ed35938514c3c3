#include "platform/output_folder.h"

#include "core/parallel.h"
#include "core/status_matchers.h"
#include "platform/scratch_folder.h"

namespace symbench::platform {
namespace {

class OutputFolderTest : public testing::Test {
 protected:
  absl::Status Write(const Files& files, const std::string& kind = "report",
                     const std::vector<std::filesystem::path>& inputs = {}) const {
    return OutputFolder(folder.path(), {kind}, inputs).Write(files);
  }

  std::string Content(const std::string& name) const {
    return ReadFile(folder / name).value_or("");
  }

  ScratchFolder folder;
};

TEST_F(OutputFolderTest, ReplacesOnlyItsOwnUnchangedFiles) {
  ASSERT_OK(Write({{"a", "1"}, {"sub/b \n", "1"}}));
  ASSERT_OK(Write({{"a", "2"}, {"sub/b \n", "2"}}));
  EXPECT_THAT(Write({{"a", "3"}}, "labels"), FailsWith("was not written by this command"));
  EXPECT_THAT(Write({{"sub/b \n", "3"}}, "report", {folder / "sub"}), FailsWith("is an input"));
  folder.Write("a", "edited");
  EXPECT_THAT(Write({{"a", "3"}}), FailsWith("has been changed"));
  EXPECT_EQ(Content("a") + Content("sub/b \n"), "edited2");
}

TEST_F(OutputFolderTest, ARefusalLeavesTheFolderAsItWas) {
  folder.Write("mine", "MINE");
  std::filesystem::create_symlink("nowhere", folder / "link");
  EXPECT_THAT(Write({{"a", "1"}, {"mine", "1"}}), FailsWith("mine", "would be lost"));
  EXPECT_THAT(Write({{"link", "1"}}), FailsWith("link"));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
}

TEST_F(OutputFolderTest, RecognisedFilesStayOursThoughThisRunLeavesThem) {
  folder.Write("a", "old");
  folder.Write("b", "old");
  const auto both = [](const std::filesystem::path&) {
    return std::vector<std::filesystem::path>{"a", "b"};
  };
  ASSERT_OK(OutputFolder(folder.path(), {"report", both}).Write({{"a", "new"}}));
  EXPECT_OK(Write({{"b", "new"}}));
}

TEST_F(OutputFolderTest, WritersUnderTheLockLoseNothing) {
  EXPECT_OK(ParallelFor(40, 4, [&](int) -> absl::Status {
    OutputFolder out(folder.path(), {"count"});
    ASSIGN_OR_RETURN(const auto lock, out.Lock());
    return out.Write({{"count", Content("count") + "x"}});
  }));
  EXPECT_EQ(Content("count").size(), 40);
}

}  // namespace
}  // namespace symbench::platform
