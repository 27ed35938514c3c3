#include "cli/method_flags.h"

namespace symbench::cli {

void AddTimeLimit(CLI::App& command, runner::external::ProgramOptions& program) {
  command
      .add_option("--time-limit", program.time_limit_s, "Seconds that a program has for an image")
      ->check(CLI::Range(0.01, 1e6))
      ->capture_default_str();
}

void AddProgramFlags(CLI::App& command, runner::external::ProgramOptions& program) {
  AddTimeLimit(command, program);
  command
      .add_option("--depends", program.depends,
                  "All that a program reads, one file or folder each; its answers are then kept "
                  "from run to run")
      ->check(CLI::ExistingPath)
      ->allow_extra_args(false);
}

}  // namespace symbench::cli
