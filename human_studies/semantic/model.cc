#include "human_studies/semantic/model.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/hash.h"
#include "core/parallel.h"
#include "core/status_macros.h"
#include "human_studies/semantic/vision.h"
#include "nn/mapped_file.h"
#include "platform/hub.h"
#include "platform/plugin.h"

namespace symbench::human_studies::semantic {
namespace {

constexpr std::string_view kDigests[][2] = {
#include "human_studies/semantic/digests.inc"
};

// The classifier's outputs.
constexpr int kDepths = 5;
constexpr int kLastStage = 4;
constexpr int kClasses = 5;

absl::StatusOr<const Vision*> LoadVision() {
  return platform::LoadFromPlugin<Vision>("SymbenchVision");
}

std::string ToBytes(const std::vector<double>& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(double)};
}

std::vector<double> FromBytes(const std::string& bytes) {
  std::vector<double> numbers(bytes.size() / sizeof(double));
  std::ranges::copy(bytes, reinterpret_cast<char*>(numbers.data()));
  return numbers;
}

cv::Size Scaled(cv::Size2d size, double scale) {
  return {std::max(1, static_cast<int>(size.width * scale + 1e-6)),
          std::max(1, static_cast<int>(size.height * scale + 1e-6))};
}

cv::Mat3b Mirrored(const cv::Mat3b& crop) {
  cv::Mat3b mirrored;
  cv::flip(crop, mirrored, 1);
  return mirrored;
}

double Cosine(const cv::Mat1f& a, const cv::Mat1f& b) {
  const double lengths = cv::norm(a) * cv::norm(b);
  return lengths > 0 ? a.dot(b) / lengths : cv::norm(a, b) == 0;
}

// For each object: its class's number, then its box.
std::vector<double> ConfidentObjects(const cv::Mat1f& probabilities, const cv::Mat1f& boxes,
                                     cv::Size size) {
  constexpr double kMinProbability = 0.7;
  std::map<std::pair<float, int>, int> classes;  // By x and query.
  for (int query = 0; query < boxes.rows; ++query) {
    for (const auto& [number, known] : CocoClasses()) {
      if (probabilities(query, number) >= kMinProbability)
        classes[{boxes(query, 0), query}] = number;
    }
  }
  std::vector<double> found;
  for (const auto& [key, number] : classes) {
    const float* const box = boxes[key.second];
    found.insert(found.end(), {1.0 * number, (box[0] - box[2] / 2.0) * size.width - 0.5,
                               (box[1] - box[3] / 2.0) * size.height - 0.5,
                               1.0 * box[2] * size.width, 1.0 * box[3] * size.height});
  }
  return found;
}

// `boxes` were found on the view's window at `size`.
std::vector<SceneElement> ChoosePatches(std::vector<cv::Rect> boxes, cv::Size size,
                                        const View& view) {
  constexpr size_t kMaxPatches = 400;
  constexpr double kMinSide = 0.04;  // Of the longer side.
  constexpr double kMaxArea = 0.8;
  constexpr double kMaxOverlap = 0.8;
  std::ranges::sort(boxes, {}, [](const cv::Rect& box) {
    return std::tuple(-box.area(), box.x, box.y, box.width);
  });
  const cv::Rect2d& window = view.window();
  const double scale_x = window.width / size.width;
  const double scale_y = window.height / size.height;
  std::vector<SceneElement> patches;
  for (const cv::Rect& found : boxes) {
    const cv::Rect2d box(window.x + scale_x * found.x, window.y + scale_y * found.y,
                         scale_x * found.width, scale_y * found.height);
    const auto repeats = [&](const SceneElement& kept) {
      return IntersectionOverUnion(kept.box, box) > kMaxOverlap;
    };
    if (patches.size() < kMaxPatches &&
        std::min(found.width, found.height) >= kMinSide * std::max(size.width, size.height) &&
        found.area() <= kMaxArea * size.area() && view.InImage(box) &&
        std::ranges::none_of(patches, repeats)) {
      patches.push_back({.box = box});
    }
  }
  return patches;
}

// What the classifier makes of one crop.
struct Appearance {
  cv::Mat1f features{};
  std::vector<WeightedSynset> classes{};  // The five likeliest, whose weights sum to 1.
};

std::vector<WeightedSynset> Likeliest(const cv::Mat1f& probabilities) {
  cv::Mat1i order;
  cv::sortIdx(probabilities, order, cv::SORT_DESCENDING);
  std::vector<WeightedSynset> classes(5);
  double sum = 0;
  for (int i = 0; i < std::ssize(classes); ++i) sum += probabilities(order(i));
  for (int i = 0; i < std::ssize(classes); ++i) {
    classes[i] = {ImageNetSynsets()[order(i)], probabilities(order(i)) / sum};
  }
  return classes;
}

std::vector<Appearance> AppearanceOf(const PretrainedNetwork& network,
                                     std::span<const cv::Mat3b> crops) {
  constexpr size_t kBatch = 32;
  std::vector<Appearance> appearances;
  for (size_t first = 0; first < crops.size(); first += kBatch) {
    const std::vector<cv::Mat1f> outputs =
        network.Run(crops.subspan(first, std::min(kBatch, crops.size() - first)));
    for (int i = 0; i < outputs[kClasses].rows; ++i) {
      appearances.push_back({outputs[kLastStage].row(i), Likeliest(outputs[kClasses].row(i))});
    }
  }
  return appearances;
}

}  // namespace

class SemanticModel::LazyNetwork {
 public:
  using Maker = std::unique_ptr<PretrainedNetwork> (Vision::*)(const nn::TensorFile&) const;

  LazyNetwork(std::string_view name, Maker maker)
      : path_(platform::FindHubModel(name)), maker_(maker) {}

  const absl::Status& presence() const { return path_.status(); }

  // The hub's revision, which is the name of the file's folder.
  std::string revision() const {
    return path_.ok() ? path_->parent_path().filename().string() : "";
  }

  absl::StatusOr<const PretrainedNetwork*> Get() {
    RETURN_IF_ERROR(presence());
    std::call_once(once_, [&] { loaded_ = CatchExceptions([&] { return Load(); }); });
    if (loaded_.ok()) return network_.get();
    return absl::DataLossError(absl::StrCat(path_->string(), ": ", loaded_.message()));
  }

 private:
  absl::Status Load() {
    ASSIGN_OR_RETURN(const Vision* vision, LoadVision());
    ASSIGN_OR_RETURN(const nn::TensorFile file, nn::MapSafetensors(*path_));
    network_ = (vision->*maker_)(file);
    return absl::OkStatus();
  }

  absl::StatusOr<std::filesystem::path> path_;
  Maker maker_;
  std::once_flag once_;
  absl::Status loaded_;
  std::unique_ptr<PretrainedNetwork> network_;
};

SemanticModel::SemanticModel(const SemanticOptions& options, runner::Cache cache, WordNet wordnet)
    : options_(options),
      cache_(std::move(cache)),
      wordnet_(std::move(wordnet)),
      features_(std::make_unique<LazyNetwork>(kFeatureModel, &Vision::ResNet18)),
      objects_(std::make_unique<LazyNetwork>(kObjectModel, &Vision::Detr)) {}

SemanticModel::~SemanticModel() = default;

absl::StatusOr<std::unique_ptr<SemanticModel>> SemanticModel::Open(const SemanticOptions& options,
                                                                   runner::Cache cache) {
  ASSIGN_OR_RETURN(WordNet wordnet, WordNet::Open());
  return std::unique_ptr<SemanticModel>(
      new SemanticModel(options, std::move(cache), std::move(wordnet)));
}

absl::Status SemanticModel::HasFeatures() const { return features_->presence(); }
absl::Status SemanticModel::HasObjects() const { return objects_->presence(); }

absl::StatusOr<std::string> SemanticModel::Cached(
    const std::vector<std::string_view>& inputs,
    const std::function<absl::StatusOr<std::string>()>& compute) const {
  const std::string key = Sha256Of({kDigests[0][1], Sha256Of(inputs)});
  if (std::optional<std::string> known = cache_.Get(key)) return *std::move(known);
  ASSIGN_OR_RETURN(std::string result, compute());
  cache_.Put(key, result);
  return result;
}

absl::StatusOr<std::vector<SceneElement>> SemanticModel::FindObjects(const io::Image& image) const {
  const auto detect = [&]() -> absl::StatusOr<std::string> {
    ASSIGN_OR_RETURN(const PretrainedNetwork* network, objects_->Get());
    const cv::Size size = image.size();
    ASSIGN_OR_RETURN(const View view, View::Make(image, CentreLine(size)));
    // The library caps the longer side at 1333 where the shorter is 800.
    const double scale =
        options_.detector_side_px / std::max(1.0 * std::min(size.width, size.height),
                                             800.0 / 1333 * std::max(size.width, size.height));
    const std::vector<cv::Mat1f> found =
        network->Run(std::vector{view.Crop(view.window(), Scaled(size, scale))});
    return ToBytes(ConfidentObjects(found[0], found[1], size));
  };
  ASSIGN_OR_RETURN(const std::string bytes, Cached({"objects", objects_->revision(), image.Hash(),
                                                    absl::StrCat(options_.detector_side_px)},
                                                   detect));
  const std::vector<double> numbers = FromBytes(bytes);
  std::vector<SceneElement> objects;
  for (auto v = numbers.begin(); v != numbers.end(); v += 5) {
    objects.push_back({CocoClasses().at(static_cast<int>(v[0])).name, {v[1], v[2], v[3], v[4]}});
  }
  return objects;
}

absl::StatusOr<std::string> SemanticModel::PatchFacts(const View& view) const {
  RETURN_IF_ERROR(HasFeatures());
  const std::string settings = ToBytes(
      {1.0 * options_.search_side_px, 1.0 * options_.crop_side_px, options_.max_divergence});
  return Cached(
      {"patches", features_->revision(), view.key(), settings},
      [&]() -> absl::StatusOr<std::string> {
        ASSIGN_OR_RETURN(const Vision* vision, LoadVision());
        const cv::Rect2d& window = view.window();
        const cv::Size size =
            Scaled(window.size(), options_.search_side_px / std::max(window.width, window.height));
        return Describe(ElementKind::kPatch,
                        ChoosePatches(vision->SelectiveSearch(view.Crop(window, size)), size, view),
                        view);
      });
}

absl::StatusOr<std::string> SemanticModel::FactsAbout(ElementKind kind,
                                                      const std::vector<SceneElement>& elements,
                                                      const View& view) const {
  if (kind == ElementKind::kPatch) RETURN_IF_ERROR(HasFeatures());
  std::vector<SceneElement> shown;
  for (SceneElement element : elements) {
    element.box = view.ToView(element.box);
    for (size_t i = 0; element.pose && i < kJoints.size(); ++i) {
      if (std::optional<Point>& joint = (*element.pose)[i]) joint = view.ToView(*joint);
    }
    if (view.window().contains(CentreOf(element.box))) shown.push_back(std::move(element));
  }
  return Cached({Facts(kind, shown, {}, view.axis_x()), features_->revision(), view.key(),
                 ToBytes({1.0 * options_.crop_side_px, options_.max_divergence})},
                [&] { return Describe(kind, shown, view); });
}

absl::StatusOr<std::string> SemanticModel::Describe(ElementKind kind,
                                                    std::vector<SceneElement> elements,
                                                    const View& view) const {
  const bool patches = kind == ElementKind::kPatch;
  std::vector<Structure> structures =
      FindStructures(elements, view.axis_x(), patches ? options_.max_divergence : 1);
  if (!patches) {
    std::vector<Synset> synsets;
    synsets.reserve(elements.size());
    for (const SceneElement& element : elements)
      synsets.push_back(wordnet_.Find(element.label).value());
    for (Structure& structure : structures) {
      structure.semantic = wordnet_.Similarity(synsets[structure.left], synsets[structure.right]);
    }
  }
  if (HasFeatures().ok()) RETURN_IF_ERROR(CompareAppearances(kind, view, elements, structures));
  return Facts(kind, elements, structures, view.axis_x());
}

absl::Status SemanticModel::CompareAppearances(ElementKind kind, const View& view,
                                               std::vector<SceneElement>& elements,
                                               std::vector<Structure>& structures) const {
  // The left element of a structure is looked at as it is, and the right one mirrored.
  const cv::Size size(options_.crop_side_px, options_.crop_side_px);
  std::vector<cv::Mat3b> crops;
  std::map<int, int> plain;
  std::map<int, int> mirrored;
  std::vector<Structure*> compared;
  for (Structure& structure : structures) {
    if (structure.divergence.mean > options_.max_divergence) continue;
    compared.push_back(&structure);
    if (plain.emplace(structure.left, crops.size()).second)
      crops.push_back(view.Crop(elements[structure.left].box, size));
    if (mirrored.emplace(structure.right, crops.size()).second) {
      crops.push_back(Mirrored(view.Crop(elements[structure.right].box, size)));
    }
  }
  if (crops.empty()) return absl::OkStatus();
  ASSIGN_OR_RETURN(const PretrainedNetwork* network, features_->Get());
  const std::vector<Appearance> appearances = AppearanceOf(*network, crops);
  for (Structure* structure : compared) {
    const Appearance& left = appearances[plain.at(structure->left)];
    const Appearance& right = appearances[mirrored.at(structure->right)];
    structure->perceptual = Cosine(left.features, right.features);
    if (kind == ElementKind::kObject) continue;
    structure->semantic = wordnet_.Similarity(left.classes, right.classes);
    for (const auto& [index, appearance] :
         {std::pair(structure->left, &left), std::pair(structure->right, &right)}) {
      if (elements[index].label.empty())
        elements[index].label = wordnet_.Name(appearance->classes[0].synset);
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<double>> SemanticModel::CompareHalves(const View& view) const {
  const auto compare = [&]() -> absl::StatusOr<std::string> {
    ASSIGN_OR_RETURN(const PretrainedNetwork* network, features_->Get());
    const int half = options_.half_height_px / 2;
    const cv::Mat3b both = view.Crop(view.balanced(), {2 * half, 2 * half});
    const std::vector<cv::Mat1f> outputs = network->Run(
        std::vector<cv::Mat3b>{both.colRange(0, half), Mirrored(both.colRange(half, 2 * half))});
    std::vector<double> cosines(kDepths);
    for (int depth = 0; depth < kDepths; ++depth)
      cosines[depth] = Cosine(outputs[depth].row(0), outputs[depth].row(1));
    return ToBytes(cosines);
  };
  ASSIGN_OR_RETURN(const std::string bytes, Cached({"halves", features_->revision(), view.key(),
                                                    absl::StrCat(options_.half_height_px)},
                                                   compare));
  return FromBytes(bytes);
}

}  // namespace symbench::human_studies::semantic
