// The time of the program as a user runs it. Each figure is one run on one thread with no cache:
// CPU seconds, and the peak of memory.

#pragma once

#include <set>
#include <string>

namespace symbench::tools {

// Prints those of the tables "detectors", "commands" and "scaling" that `words` name, for the
// detectors that they name, or else for all.
void TimeCommands(const std::set<std::string>& words);

}  // namespace symbench::tools
