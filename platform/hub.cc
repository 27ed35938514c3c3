#include "platform/hub.h"

#include <cstdlib>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "core/names.h"
#include "core/status_macros.h"
#include "platform/process.h"

namespace symbench::platform {
namespace {

constexpr const char* kFile = "model.safetensors";

// As Python's expandvars and expanduser, which the client applies.
std::string Expanded(const std::string& path) {
  std::string rest =
      path == "~" || path.starts_with("~/") ? Variable("HOME") + path.substr(1) : path;
  std::string expanded;
  for (size_t at = 0; (at = rest.find('$')) != std::string::npos;) {
    const size_t braces = rest.compare(at, 2, "${") == 0 ? 1 : 0;
    size_t end = at + 1 + braces;
    while (end < rest.size() && (absl::ascii_isalnum(rest[end]) || rest[end] == '_')) ++end;
    const char* const value =
        std::getenv(rest.substr(at + 1 + braces, end - at - 1 - braces).c_str());
    end = std::min(end + braces, rest.size());
    expanded += value != nullptr ? rest.substr(0, at) + value : rest.substr(0, end);
    rest.erase(0, end);
  }
  return expanded + rest;
}

}  // namespace

std::filesystem::path HubCacheFolder() {
  const std::pair<const char*, const char*> places[] = {{"HF_HUB_CACHE", ""},
                                                        {"HUGGINGFACE_HUB_CACHE", ""},
                                                        {"HF_HOME", "hub"},
                                                        {"XDG_CACHE_HOME", "huggingface/hub"},
                                                        {"HOME", ".cache/huggingface/hub"}};
  for (const auto& [variable, below] : places) {
    if (const std::string folder = Variable(variable); !folder.empty())
      return std::filesystem::path(Expanded(folder)) / below;
  }
  return {};
}

bool HubIsForbidden() {
  const std::string value = Variable("HF_HUB_OFFLINE");
  const std::string word =
      absl::AsciiStrToUpper(value.empty() ? Variable("TRANSFORMERS_OFFLINE") : value);
  return word == "1" || word == "ON" || word == "YES" || word == "TRUE";
}

const std::vector<HubModel>& HubModels() {
  static const auto& models = *new std::vector<HubModel>{
      {"facebook/dinov2-small", "ed25f3a31f01632728cabb09d1542f84ab7b0056",
       "The backbone of mirror_match and dinov2", 88},
      {"timm/resnet18.a1_in1k", "491b427b45c94c7fb0e78b5474cc919aff584bbf", "ImageNet ResNet-18",
       47},
      {"timm/resnet50.a1_in1k", "767268603ca0cb0bfe326fa87277f19c419566ef",
       "The backbone of resnet50 and pmcnet", 102},
      {"facebook/detr-resnet-50", "1d5f47bd3bdd2c4bbfa585418ffe6da5028b4c0b",
       "DETR, for COCO's objects", 167},
      {"timm/vgg16.tv_in1k", "b8d8aa2dd860af9233c8c67385a8097fd6c35d3f",
       "The backbone of dense_perceptron", 553},
  };
  return models;
}

absl::StatusOr<std::filesystem::path> FindHubModel(std::string_view name) {
  ASSIGN_OR_RETURN(const HubModel* model, FindByName("model", name, HubModels(), &HubModel::name));
  const std::string folder = "models--" + absl::StrReplaceAll(name, {{"/", "--"}});
  std::filesystem::path path = HubCacheFolder() / folder / "snapshots" / model->revision / kFile;
  if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored)) return path;
  return absl::UnavailableError(
      absl::StrCat("the model ", name,
                   " is not in the Hugging Face cache. Get it with: ./symbench fetch ", name));
}

absl::Status DamagedHubModel(std::string_view name, const absl::Status& cause) {
  return absl::DataLossError(absl::StrCat(FindHubModel(name).value_or(name).string(), ": ",
                                          cause.message(), ". Remove it, and run: symbench fetch ",
                                          name));
}

absl::StatusOr<std::filesystem::path> FetchHubModel(std::string_view name,
                                                    const std::string& client) {
  ASSIGN_OR_RETURN(const HubModel* model, FindByName("model", name, HubModels(), &HubModel::name));
  if (!FindHubModel(name).ok() && HubIsForbidden()) {
    return absl::UnavailableError(absl::StrCat(name, " is not in ", HubCacheFolder().string(),
                                               ", and HF_HUB_OFFLINE forbids its download"));
  }
  // The client prints the file's path, which must not mix with a command's own output.
  if (!FindHubModel(name).ok() &&
      RunProcess({"sh", "-c", "HF_HUB_DISABLE_UPDATE_CHECK=1 \"$@\" >/dev/null", "sh", client,
                  "download", model->name, kFile, "--revision", model->revision, "--cache-dir",
                  HubCacheFolder(), "--quiet"})
              .value_or(1) != 0) {
    return absl::UnavailableError(absl::StrCat(
        "cannot download ", name, ". On a machine that reaches huggingface.co, run `hf download ",
        name, " ", kFile, " --revision ", model->revision, "` and copy its cache to ",
        HubCacheFolder().string()));
  }
  return FindHubModel(name);
}

}  // namespace symbench::platform
