// Files for tests.

#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "gtest/gtest.h"
#include "platform/file.h"

namespace symbench::platform {

// A new empty folder that is removed when the test is done with it.
class ScratchFolder {
 public:
  ScratchFolder() : path_(TemporaryBeside(std::filesystem::path(testing::TempDir()) / "scratch")) {
    std::filesystem::create_directories(path_);
  }
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

  // Writes a file in or below the folder, and gives its path.
  std::filesystem::path Write(std::string_view name, std::string_view content) const {
    EXPECT_TRUE(WriteFile(path_ / name, content).ok()) << name;
    return path_ / name;
  }

 private:
  std::filesystem::path path_;
};

}  // namespace symbench::platform
