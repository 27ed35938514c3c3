// The conditions that an experiment is recorded and tested under: which inputs it can see, and
// which vector instructions it may use. These change the whole process, so they are for guard.cc
// alone.

#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "benchmark/recorded.h"

namespace symbench::benchmark {

// The data sets and models that a test declares, wherever they lie on this machine.
class DeclaredInputs {
 public:
  // Each name is a folder under the data folder, or a part of the name of a pretrained model with
  // '_' for '/'.
  explicit DeclaredInputs(const std::vector<std::string>& names);

  // Those of `names` that are on this machine.
  Inputs Present(const Inputs& names) const;

  // Fills a new folder with links to exactly these, makes it the cache of models, and gives it as
  // the data folder.
  std::filesystem::path Expose(const Inputs& names, const std::filesystem::path& folder) const;

 private:
  std::map<std::string, std::filesystem::path> folders_;
};

struct InstructionSet {
  std::string name{};
  // NAME=VALUE for each library that chooses its instructions when a process starts.
  std::vector<std::string> environment{};
  int64_t highway_target = 0;  // The best that Highway may choose; 0 for any.
};

// This machine's best, then AVX2, then SSE.
const std::vector<InstructionSet>& InstructionSets();

// Whether it is a limit that leaves this machine its best instructions.
bool RepeatsNative(const InstructionSet& set);

// Holds our own kernels to the set. The process must have been started in its environment.
void LimitInstructions(const InstructionSet& set);

// The maker, family and model of this machine's processor.
std::string ProcessorModel();

}  // namespace symbench::benchmark
