#include "platform/environment.h"

#include "gtest/gtest.h"

namespace symbench::platform {
namespace {

TEST(EnvironmentFile, FindsWhatIsPinned) {
  for (const char* file : {"bin/gnuplot", "bin/hf", "bin/swipl", "share/wordnet"}) {
    EXPECT_TRUE(std::filesystem::exists(EnvironmentFile(file))) << EnvironmentFile(file);
  }
}

}  // namespace
}  // namespace symbench::platform
