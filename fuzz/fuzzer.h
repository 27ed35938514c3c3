// A small mutation fuzzer for tests. Under --config=sanitize it keeps each input that reaches new
// code, and mutates that further.

#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>

#include "absl/status/status.h"

namespace symbench::fuzz {

// The content of files, by their paths within a folder.
using Files = std::map<std::string, std::string>;

// Writes `valid` to a folder, which `read` must accept. Then it damages one file at a time, other
// than a .jpg: $FUZZ_RUNS times (300), from the seed $FUZZ_SEED (0). Each time `read`
// must return, and must not throw. The files are among the test's outputs, so that after a crash
// they are the input that caused it.
void Fuzz(const Files& valid,
          const std::function<absl::Status(const std::filesystem::path&)>& read);

// The same for a parser of bytes. They are followed by no spare memory.
void FuzzBytes(const std::string& valid,
               const std::function<absl::Status(std::string_view)>& parse);

}  // namespace symbench::fuzz
