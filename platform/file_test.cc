#include "platform/file.h"

#include <sys/resource.h>

#include <csignal>

#include "core/status_matchers.h"
#include "platform/scratch_folder.h"

namespace symbench::platform {
namespace {

TEST(File, AWriteThatRunsOutOfRoomKeepsTheOldContentAndLeavesNothing) {
  const ScratchFolder folder;
  const std::filesystem::path path = folder.Write("result", "old");
  std::signal(SIGXFSZ, SIG_IGN);
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit small{1000, before.rlim_max};
  setrlimit(RLIMIT_FSIZE, &small);
  const absl::Status status = WriteFile(path, std::string(2000, 'x'));
  setrlimit(RLIMIT_FSIZE, &before);

  EXPECT_THAT(status, FailsWith("cannot write", "result"));
  EXPECT_EQ(*ReadFile(path), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(File, AFolderKeepsItsNameHoweverItIsWritten) {
  EXPECT_EQ(FolderName("a/my_net-v1.2/"), "my_net-v1.2");
  EXPECT_EQ(FolderName("a/b/.."), "a");
}

}  // namespace
}  // namespace symbench::platform
