#include "io/hub/hub.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "core/names.h"
#include "core/status_macros.h"

namespace symbench {
namespace {

constexpr const char* kFile = "model.safetensors";

// By the client's own rule.
std::filesystem::path CacheFolder() {
  const std::pair<const char*, const char*> places[] = {{"HF_HUB_CACHE", ""},
                                                        {"HF_HOME", "hub"},
                                                        {"XDG_CACHE_HOME", "huggingface/hub"},
                                                        {"HOME", ".cache/huggingface/hub"}};
  for (const auto& [variable, below] : places) {
    const char* folder = std::getenv(variable);
    if (folder != nullptr && *folder != '\0') return std::filesystem::path(folder) / below;
  }
  return {};
}

// Whether the program ran and succeeded.
bool Run(std::vector<std::string> command) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  pid_t child = 0;
  int status = 0;
  return posix_spawn(&child, arguments[0], nullptr, nullptr, arguments.data(), environ) == 0 &&
         waitpid(child, &status, 0) == child && status == 0;
}

}  // namespace

const std::vector<HubModel>& HubModels() {
  static const auto& models = *new std::vector<HubModel>{
      {"timm/resnet18.a1_in1k", "491b427b45c94c7fb0e78b5474cc919aff584bbf", "ImageNet ResNet-18"},
      {"timm/resnet50.a1_in1k", "767268603ca0cb0bfe326fa87277f19c419566ef", "ImageNet ResNet-50"},
      {"timm/vgg16.tv_in1k", "b8d8aa2dd860af9233c8c67385a8097fd6c35d3f", "ImageNet VGG-16"},
  };
  return models;
}

absl::StatusOr<std::filesystem::path> FindHubModel(std::string_view name) {
  ASSIGN_OR_RETURN(const HubModel* model, FindByName("model", name, HubModels(), &HubModel::name));
  const std::string folder = "models--" + absl::StrReplaceAll(name, {{"/", "--"}});
  std::filesystem::path path = CacheFolder() / folder / "snapshots" / model->revision / kFile;
  if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored)) return path;
  return absl::UnavailableError(
      absl::StrCat("the model ", name,
                   " is not in the Hugging Face cache. Get it with: ./symbench fetch ", name));
}

absl::StatusOr<std::filesystem::path> FetchHubModel(std::string_view name,
                                                    const std::string& client) {
  ASSIGN_OR_RETURN(const HubModel* model, FindByName("model", name, HubModels(), &HubModel::name));
  if (!FindHubModel(name).ok() &&
      !Run({client, "download", model->name, kFile, "--revision", model->revision, "--quiet"})) {
    return absl::UnavailableError(absl::StrCat(
        "cannot download ", name, ". On a machine that reaches huggingface.co, run `hf download ",
        name, " ", kFile, " --revision ", model->revision, "` and copy its cache to ",
        CacheFolder().string()));
  }
  return FindHubModel(name);
}

}  // namespace symbench
