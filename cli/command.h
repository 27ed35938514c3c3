// The shape of a command of the program: flags in, library calls, text out.

#pragma once

#include <CLI/CLI.hpp>
#include <functional>

#include "absl/status/status.h"
#include "api/options.h"

namespace symbench::cli {

// From the flags that every command takes.
using Shared = api::Options;

// What a command does once its flags are parsed. An error is printed, and the exit status is 1.
using Action = std::function<absl::Status(const Shared&)>;

// Adds a command's own flags, and gives its action. main.cc lists one of these for each command.
using Declare = Action(CLI::App& command);

Declare DeclareCache, DeclareCheck, DeclareCompare;
Declare DeclareDetect, DeclareFetch, DeclareList, DeclareReport, DeclareRun, DeclareScore;
Declare DeclareDerive, DeclareGenerate;
Declare DeclareAudit, DeclareConsensus, DeclareExplain, DeclareRatings;
Declare DeclareTrain, DeclareTrainForest;

}  // namespace symbench::cli
