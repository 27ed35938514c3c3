// The symbench program: reads the flags, and hands over to one command.

#include <iostream>
#include <map>
#include <string>
#include <vector>

#include "api/revision.h"
#include "cli/command.h"
#include "core/names.h"
#include "core/parallel.h"
#include "platform/file.h"
#include "runner/find_dataset.h"
#include "runner/process_setup.h"

namespace symbench::cli {
namespace {

constexpr int kFailure = 1;
constexpr int kWrongUse = 2;

struct Command {
  std::string name;
  std::string summary;
  Declare* declare;
};

std::vector<Command> Commands() {
  return {
      {"run", "Run experiments and write a report", DeclareRun},
      {"detect", "Find the symmetries in images", DeclareDetect},
      {"score", "Score a folder of predictions", DeclareScore},
      {"compare", "Rank any detectors on a data set", DeclareCompare},
      {"check", "Look for mistakes in a new detector's output", DeclareCheck},
      {"audit", "Show how a detector differs from people", DeclareAudit},
      {"explain", "Show what supports and what breaks an image's symmetry", DeclareExplain},
      {"ratings", "Predict people's ratings or votes from features", DeclareRatings},
      {"consensus", "Turn participants' boxes into axes with votes", DeclareConsensus},
      {"derive", "Show how `gestalt` groups an image or a list of primitives", DeclareDerive},
      {"generate", "Write synthetic scenes as a data set", DeclareGenerate},
      {"train-forest", "Train the forest of recursive_wavelet", DeclareTrainForest},
      {"train", "Train a network from a recipe", DeclareTrain},
      {"report", "Make the report of a stored result, or show how two differ", DeclareReport},
      {"fetch", "Download a data set or a pretrained model", DeclareFetch},
      {"cache", "Show the size of the cache, or trim it", DeclareCache},
      {"list", "Show what exists and what is present", DeclareList},
  };
}

struct SharedFlags {
  std::string data_folder = runner::DefaultDataFolder();
  std::string cache_folder = platform::HomeFolder() / "cache";
  int jobs = AvailableCores();
  bool no_cache = false;
  std::string device = "cpu";
};

void AddSharedFlags(CLI::App& app, SharedFlags& flags) {
  for (CLI::Option* option :
       {app.add_option("--data-dir", flags.data_folder,
                       "Where data sets are; $SYMBENCH_DATA by default"),
        app.add_option("--jobs", flags.jobs, "Threads; all cores by default")
            ->check(CLI::Range(1, 1024)),
        app.add_option("--device", flags.device, "Where networks run; cpu by default")
            ->check(CLI::IsMember({"cpu", "cuda"})),
        app.add_option("--cache-dir", flags.cache_folder, "Where finished work is kept"),
        app.add_flag("--no-cache", flags.no_cache, "Compute afresh, and keep nothing")}) {
    option->group("Shared options");
  }
}

int Fail(const absl::Status& status, int code) {
  std::cerr << "symbench: " << status.message() << "\n";
  return code;
}

int Main(int argc, char** argv) {
  CLI::App app("symbench measures symmetry detectors.", "symbench");
  app.set_version_flag("--version", "symbench " + std::string(api::kRevision));
  app.require_subcommand(1);
  SharedFlags flags;
  AddSharedFlags(app, flags);
  std::map<const CLI::App*, Action> actions;
  for (const Command& command : Commands()) {
    CLI::App* const parser = app.add_subcommand(command.name, command.summary);
    actions[parser] = command.declare(*parser);
    AddSharedFlags(*parser, flags);
  }
  if (argc == 1) {
    std::cerr << app.help();
    return kWrongUse;
  }
  if (argv[1][0] != '-') {
    const absl::Status known = FindByName("command", argv[1], Commands(), &Command::name).status();
    if (!known.ok()) return Fail(known, kWrongUse);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kWrongUse;
  }

  runner::SetUpProcess();
  const Shared shared = {
      .data_folder = flags.data_folder,
      .work = {.jobs = flags.jobs,
               .cache = flags.no_cache ? runner::Cache() : runner::Cache(flags.cache_folder),
               .device = flags.device == "cuda" ? Device::kCuda : Device::kCpu},
      .notify = [](const std::string& remark) { std::cerr << "symbench: " + remark + "\n"; }};
  const absl::Status status =
      CatchExceptions([&] { return actions.at(app.get_subcommands()[0])(shared); });
  return status.ok() ? 0 : Fail(status, kFailure);
}

}  // namespace
}  // namespace symbench::cli

int main(int argc, char** argv) { return symbench::cli::Main(argc, argv); }
