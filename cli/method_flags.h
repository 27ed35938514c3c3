// What the commands that take any detector share.

#pragma once

#include "CLI/CLI.hpp"
#include "runner/external/program.h"

namespace symbench::cli {

inline constexpr char kWays[] =
    "A built-in detector, a predictions folder, an ONNX or TorchScript file, a program or a "
    "command in quotes";

void AddTimeLimit(CLI::App& command, runner::external::ProgramOptions& program);

// That, and --depends.
void AddProgramFlags(CLI::App& command, runner::external::ProgramOptions& program);

}  // namespace symbench::cli
