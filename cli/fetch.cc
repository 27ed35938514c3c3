// symbench fetch

#include <iostream>
#include <memory>
#include <string>

#include "cli/command.h"
#include "cli/fetchables.h"
#include "core/names.h"
#include "core/status_macros.h"
#include "platform/hub.h"

namespace symbench::cli {
namespace {

struct FetchFlags {
  std::string name{};
  std::string source{};
};

absl::Status FetchModel(const FetchFlags& flags) {
  if (!flags.source.empty()) return absl::InvalidArgumentError("--from is only for data sets");
  ASSIGN_OR_RETURN(const std::filesystem::path path, platform::FetchHubModel(flags.name));
  std::cout << flags.name << " is in " << path.string() << "\n";
  return absl::OkStatus();
}

absl::Status Fetch(const FetchFlags& flags, const Shared& shared) {
  if (flags.name.find('/') != std::string::npos) return FetchModel(flags);
  ASSIGN_OR_RETURN(const Fetchable* fetchable,
                   FindByName("download", flags.name, AllFetchables(), &Fetchable::name));
  const std::filesystem::path folder = shared.data_folder / fetchable->name;
  RETURN_IF_ERROR(fetchable->fetch(flags.source, folder));
  std::cout << fetchable->name << " is in " << folder.string() << ", and its hashes match\n";
  return absl::OkStatus();
}

}  // namespace

Action DeclareFetch(CLI::App& command) {
  auto flags = std::make_shared<FetchFlags>();
  command.add_option("name", flags->name, "What to get; see `symbench list`")->required();
  command.add_option("--from", flags->source, "A URL or a local archive, in place of the authors'");
  return [flags](const Shared& shared) { return Fetch(*flags, shared); };
}

}  // namespace symbench::cli
