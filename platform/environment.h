// The programs and files that are installed beside symbench's libraries.

#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace symbench::platform {

// A path such as "bin/gnuplot" within the conda environment that this process took its libraries
// from: the pinned one in a checkout, or the one that the package is installed in.
std::filesystem::path EnvironmentFile(std::string_view relative);

// The value of an environment variable, or nothing if it is not set.
std::string Variable(const char* name);

}  // namespace symbench::platform
