#include "platform/hub.h"

#include <cstdlib>

#include "core/status_matchers.h"
#include "platform/scratch_folder.h"

namespace symbench::platform {
namespace {

constexpr const char* kModel = "timm/resnet18.a1_in1k";

class HubTest : public testing::Test {
 protected:
  HubTest() { setenv("HF_HUB_CACHE", folder_.path().c_str(), 1); }

  // A stand-in for the `hf` program.
  std::string Client(const std::string& script) const {
    const std::filesystem::path path = folder_.Write("client", "#!/bin/sh\n" + script);
    std::filesystem::permissions(path, std::filesystem::perms::owner_all);
    return path;
  }

  ScratchFolder folder_;
};

TEST_F(HubTest, AnAbsentModelIsUnavailableWithTheCommandThatGetsIt) {
  EXPECT_TRUE(absl::IsUnavailable(FindHubModel(kModel).status()));
  EXPECT_THAT(FindHubModel(kModel), FailsWith("./symbench fetch timm/resnet18.a1_in1k"));
}

TEST_F(HubTest, AMisspeltModelGetsTheNearestName) {
  EXPECT_THAT(FindHubModel("timm/resnet18.a1"), FailsWith("unknown model", kModel));
}

TEST_F(HubTest, FetchesThePinnedRevisionOnce) {
  const std::string client =
      Client(R"(to="$HF_HUB_CACHE/models--timm--resnet18.a1_in1k/snapshots/$5"
                                       mkdir -p "$to" && echo "$2" >"$to/$3")");
  ASSERT_OK_AND_ASSIGN(const std::filesystem::path path, FetchHubModel(kModel, client));
  EXPECT_EQ(*ReadFile(path), "timm/resnet18.a1_in1k\n");
  EXPECT_OK(FetchHubModel(kModel, Client("exit 1")));
}

TEST_F(HubTest, FindsWhatTheClientPutsWhereverTheVariablesSay) {
  const std::string client = Client(R"(to="$7/models--timm--resnet18.a1_in1k/snapshots/$5"
                                       mkdir -p "$to" && echo >"$to/$3")");
  unsetenv("HF_HUB_CACHE");
  setenv("HOME", folder_.path().c_str(), 1);
  for (const auto& [variable, value, place] :
       {std::tuple("HF_HOME", "~/a", "a/hub"), std::tuple("HUGGINGFACE_HUB_CACHE", "$HOME/b", "b"),
        std::tuple("HF_HUB_CACHE", "${HOME}/c$UNSET", "c$UNSET")}) {
    setenv(variable, value, 1);
    ASSERT_OK_AND_ASSIGN(const std::filesystem::path path, FetchHubModel(kModel, client));
    EXPECT_THAT(path.string(), testing::StartsWith((folder_ / place / "models--").string()));
  }
}

TEST_F(HubTest, AFailedDownloadSaysHowToGetTheModelByHand) {
  EXPECT_THAT(FetchHubModel(kModel, Client("exit 1")), FailsWith("hf download", "--revision 491b"));
}

}  // namespace
}  // namespace symbench::platform
