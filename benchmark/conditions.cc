#include "benchmark/conditions.h"

#include <cstdlib>

#include <fstream>
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "hwy/targets.h"
#include "platform/hub.h"
#include "runner/find_dataset.h"

namespace symbench::benchmark {

DeclaredInputs::DeclaredInputs(const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    if (std::filesystem::is_directory(runner::DefaultDataFolder() / name))
      folders_[name] = runner::DefaultDataFolder() / name;
    for (const platform::HubModel& model : platform::HubModels()) {
      const absl::StatusOr<std::filesystem::path> file = platform::FindHubModel(model.name);
      if (!file.ok() || !absl::StrContains(absl::StrReplaceAll(model.name, {{"/", "_"}}), name))
        continue;
      // The file lies in MODEL/snapshots/REVISION.
      folders_[name] = file->parent_path().parent_path().parent_path();
    }
  }
}

Inputs DeclaredInputs::Present(const Inputs& names) const {
  Inputs present = names;
  std::erase_if(present, [&](const std::string& name) { return !folders_.contains(name); });
  return present;
}

std::filesystem::path DeclaredInputs::Expose(const Inputs& names,
                                             const std::filesystem::path& folder) const {
  std::filesystem::remove_all(folder);
  std::filesystem::create_directories(folder);
  for (const std::string& name : Present(names)) {
    const std::filesystem::path target = std::filesystem::absolute(folders_.at(name));
    std::filesystem::create_directory_symlink(target, folder / target.filename());
  }
  setenv("HF_HUB_CACHE", folder.c_str(), 1);
  return folder;
}

const std::vector<InstructionSet>& InstructionSets() {
  static const auto& sets = *new std::vector<InstructionSet>{
      {"native"},
      {"avx2",
       {"ATEN_CPU_CAPABILITY=avx2", "MKL_ENABLE_INSTRUCTIONS=AVX2", "ONEDNN_MAX_CPU_ISA=AVX2",
        "OPENCV_CPU_DISABLE=AVX512-SKX"},
       HWY_AVX2},
      {"sse",
       {"ATEN_CPU_CAPABILITY=default", "MKL_ENABLE_INSTRUCTIONS=SSE4_2", "ONEDNN_MAX_CPU_ISA=SSE41",
        "OPENCV_CPU_DISABLE=AVX512-SKX,AVX2,FMA3,FP16,AVX",
        "GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX2,-FMA,-FMA4,-AVX"},
       HWY_SSE2},
  };
  return sets;
}

bool RepeatsNative(const InstructionSet& set) {
  return set.highway_target != 0 && (hwy::SupportedTargets() & (set.highway_target - 1)) == 0;
}

void LimitInstructions(const InstructionSet& set) {
  // Better targets have lower bits.
  if (set.highway_target != 0) hwy::DisableTargets(set.highway_target - 1);
}

std::string ProcessorModel() {
  std::vector<std::string> parts;
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line) && !line.empty();) {
    const std::pair<std::string, std::string> field = absl::StrSplit(line, "\t: ");
    const std::string_view name = absl::StripAsciiWhitespace(field.first);
    if (name == "vendor_id" || name == "cpu family" || name == "model")
      parts.push_back(field.second);
  }
  return absl::StrJoin(parts, " ");
}

}  // namespace symbench::benchmark
