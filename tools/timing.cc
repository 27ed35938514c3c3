// The one timing program.
//
//   ./bazelw run //tools:timing -- --help

#include <filesystem>
#include <iostream>
#include <set>
#include <string>
#include <vector>

#include "CLI/CLI.hpp"
#include "detectors/registry.h"
#include "runner/process_setup.h"
#include "tools/command_timing.h"
#include "tools/library_timing.h"

namespace symbench::tools {

int TimingMain(int argc, char** argv) {
  runner::SetUpProcess();
  CLI::App app("Times symbench, and prints the figures of docs/speed.md.");
  app.require_subcommand(1);
  absl::Status status;

  std::set<std::string> words;
  std::vector<std::string> names;
  for (const DetectorEntry& entry : detectors::AllDetectors()) names.push_back(entry.info.name);
  for (const auto& [table, summary] :
       {std::pair("detectors", "The command detect, by detector and image size"),
        std::pair("commands", "The other commands, by image size"),
        std::pair("scaling", "Commands and detectors, by the number of images")}) {
    CLI::App* const command = app.add_subcommand(table, summary);
    command->add_option("detector", words, "Only these detectors")->check(CLI::IsMember(names));
    command->callback([&, table] {
      words.insert(table);
      TimeCommands(words);
    });
  }

  std::string detector;
  std::vector<std::filesystem::path> inputs;
  int jobs = 1;
  CLI::App* const images =
      app.add_subcommand("images", "One detector on your images, without decoding");
  images->add_option("detector", detector, "As compare takes it")->required();
  images->add_option("input", inputs, "Images and folders, by absolute paths")->required();
  images->add_option("--jobs", jobs, "Threads; 1 by default")->check(CLI::Range(1, 1024));
  images->callback([&] { status = TimeDetector(detector, inputs, jobs); });

  app.add_subcommand("networks", "The networks at their published sizes")->callback([&] {
    status = TimeNetworks();
  });
  app.add_subcommand("gestalt", "The search of gestalt")->callback([&] { status = TimeGestalt(); });
  app.add_subcommand("digits", "The generator of digit scenes")->callback([&] {
    status = TimeDigits();
  });

  CLI11_PARSE(app, argc, argv);
  if (!status.ok()) std::cerr << status.message() << "\n";
  return status.ok() ? 0 : 1;
}

}  // namespace symbench::tools

int main(int argc, char** argv) { return symbench::tools::TimingMain(argc, argv); }
