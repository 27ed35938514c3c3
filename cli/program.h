// Running the built program from a test, as a user would.

#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <string>

#include "platform/scratch_folder.h"

namespace symbench::cli {

struct Outcome {
  int status = 0;
  std::string out{};
  std::string errors{};
};

// A fixture with a working folder and a cache of its own. The test's data must hold //cli:symbench.
class ProgramTest : public testing::Test {
 protected:
  // `arguments` are read by the shell.
  Outcome Symbench(const std::string& arguments) const {
    const std::string command = "cd '" + folder.path().string() +
                                "' && SYMBENCH_HOME=.home HF_HUB_OFFLINE=1 HF_HOME=.hub '" +
                                std::filesystem::absolute("cli/symbench").string() + "' " +
                                arguments + " >.out 2>.errors";
    const int status = std::system(command.c_str());  // NOLINT(bugprone-command-processor)
    return {WEXITSTATUS(status), File(".out"), File(".errors")};
  }

  // Empty if it cannot be read.
  std::string File(const std::string& name) const {
    return platform::ReadFile(folder / name).value_or("");
  }

  platform::ScratchFolder folder;
};

}  // namespace symbench::cli
