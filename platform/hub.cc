#include "platform/hub.h"

#include <cstdlib>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "core/names.h"
#include "core/status_macros.h"
#include "platform/process.h"

namespace symbench::platform {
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

}  // namespace

const std::vector<HubModel>& HubModels() {
  static const auto& models = *new std::vector<HubModel>{
      {"facebook/dinov2-small", "ed25f3a31f01632728cabb09d1542f84ab7b0056",
       "The backbone of mirror_match"},
      {"timm/resnet18.a1_in1k", "491b427b45c94c7fb0e78b5474cc919aff584bbf", "ImageNet ResNet-18"},
      {"timm/resnet50.a1_in1k", "767268603ca0cb0bfe326fa87277f19c419566ef", "ImageNet ResNet-50"},
      {"facebook/detr-resnet-50", "1d5f47bd3bdd2c4bbfa585418ffe6da5028b4c0b",
       "DETR, for COCO's objects"},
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
  // The client prints the file's path, which must not mix with a command's own output.
  if (!FindHubModel(name).ok() &&
      RunProcess({"sh", "-c", "\"$@\" >/dev/null", "sh", client, "download", model->name, kFile,
                  "--revision", model->revision, "--quiet"})
              .value_or(1) != 0) {
    return absl::UnavailableError(absl::StrCat(
        "cannot download ", name, ". On a machine that reaches huggingface.co, run `hf download ",
        name, " ", kFile, " --revision ", model->revision, "` and copy its cache to ",
        CacheFolder().string()));
  }
  return FindHubModel(name);
}

}  // namespace symbench::platform
