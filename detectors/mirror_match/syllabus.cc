#include "detectors/mirror_match/syllabus.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "detectors/mirror_match/load_engine.h"
#include "detectors/mirror_match/reading.h"
#include "generators/mirrored_scenes.h"
#include "generators/ornaments/material.h"
#include "generators/ornaments/photo_material.h"
#include "generators/pasted_scenes.h"
#include "generators/reframing.h"
#include "io/file.h"
#include "io/hash.h"
#include "nn/safetensors.h"

namespace symbench::mirror_match {
namespace {

// None that an experiment scores.
constexpr uint64_t kSeed = 600'613;

// A backbone that keeps its tokens in a folder, as float16.
class RememberingBackbone : public Backbone {
 public:
  RememberingBackbone(const Design& design, std::filesystem::path folder)
      : design_(design), folder_(std::move(folder)) {}

  absl::StatusOr<cv::Mat> Tokens(const cv::Mat& pixels) const override {
    const std::filesystem::path path =
        folder_ / absl::StrCat(design_.blocks, "_", design_.tokens, "_", Picture(pixels).Hash(),
                               ".safetensors");
    if (std::error_code ignored; !std::filesystem::exists(path, ignored))
      RETURN_IF_ERROR(Compute(pixels, path));
    ASSIGN_OR_RETURN(const std::string bytes, ReadFile(path));
    absl::StatusOr<nn::TensorFile> file = nn::ParseSafetensors(bytes);
    const nn::StoredTensor stored = file.ok() ? file->tensors["tokens"] : nn::StoredTensor();
    if (stored.type != "F16" || stored.shape.size() != 3 || stored.bytes.empty() ||
        stored.shape[2] > CV_CN_MAX) {
      return absl::DataLossError(path.string() + " is damaged. Remove it");
    }
    cv::Mat tokens(static_cast<int>(stored.shape[0]), static_cast<int>(stored.shape[1]),
                   CV_16FC(stored.shape[2]));
    std::memcpy(tokens.data, stored.bytes.data(), stored.bytes.size());
    return tokens;
  }

 private:
  absl::Status Compute(const cv::Mat& pixels, const std::filesystem::path& path) const {
    ASSIGN_OR_RETURN(const Backbone* backbone, LoadBackbone(design_));
    ASSIGN_OR_RETURN(cv::Mat tokens, backbone->Tokens(pixels));
    tokens.convertTo(tokens, CV_16F);
    const nn::StoredTensor stored = {"F16",
                                     {tokens.rows, tokens.cols, tokens.channels()},
                                     {tokens.ptr<char>(), tokens.total() * tokens.elemSize()}};
    return WriteFile(path, nn::SerialiseSafetensors({.tensors = {{"tokens", stored}}}));
  }

  Design design_;
  std::filesystem::path folder_;
};

// Half are discs, some of them in the whole frame. The others keep their size or are cropped so far
// that no corner is bare.
Reframing AnyTurn(cv::Size size, Random& random) {
  Reframing turn = TurnedDisc(size, Radians(random.Uniform(10, 80)));
  if (random.Chance(0.5)) turn.angle_rad = -turn.angle_rad;
  turn.mirrored = random.Chance(0.5);
  turn.fill = cv::Scalar::all(std::clamp(random.Uniform(-200, 350), 0.0, 255.0));
  const double choice = random.Uniform();
  if (choice < 0.15) turn.size = size;
  if (choice < 0.5) return turn;
  turn.outline = Outline::kRectangle;
  const double spread = std::abs(std::sin(turn.angle_rad)) + std::abs(std::cos(turn.angle_rad));
  const int side = cvCeil(turn.size.width / spread);
  turn.size = choice < 0.75 ? size : cv::Size(side, side);
  return turn;
}

Reframing AnyCrop(cv::Size size, Random& random) {
  const cv::Size part{cvCeil(size.width * random.Uniform(0.6, 0.95)),
                      cvCeil(size.height * random.Uniform(0.6, 0.95))};
  const Point corner(cv::Point{random.Integer(0, size.width - part.width),
                               random.Integer(0, size.height - part.height)});
  return {.centre = corner + Point(part.width - 1, part.height - 1) / 2,
          .size = part,
          .mirrored = true};
}

absl::StatusOr<Sample> Scene(int index, const PhotoMaterial& photos) {
  absl::Status status;
  const MaterialSource material = [&](cv::Size size, Random& random) {
    return random.Chance(0.2) ? PaintedMaterial(size, random) : photos.Draw(size, random, status);
  };
  const Random random(kSeed, "scene", index);
  const auto pasted = [&](PastedKind kind) { return MakePastedScene(kind, material, random); };
  const auto ornament = [&](OrnamentKind kind) {
    return MakeOrnamentScene(kind, material, random);
  };
  OrnamentScene scene;
  switch (index % 16) {
    case 0:
    case 1:
    case 2:
    case 3:
      scene = pasted(PastedKind::kCutOuts);
      break;
    case 4:
    case 5:
      scene = pasted(PastedKind::kWhole);
      break;
    case 6:
    case 7:
      scene = pasted(PastedKind::kShapes);
      break;
    case 8:
    case 9:
      scene = pasted(PastedKind::kNothing);
      break;
    case 10:
      scene = ornament(OrnamentKind::kDihedral);
      break;
    case 11:
      scene = ornament(OrnamentKind::kCyclic);
      break;
    case 12:
    case 13:
      scene = ornament(OrnamentKind::kSeveral);
      break;
    case 14:
      scene = ornament(index / 16 % 2 == 0 ? OrnamentKind::kWallpaper : OrnamentKind::kFrieze);
      break;
    default:
      return MakeMirroredScene({.seed = kSeed}, index / 16);
  }
  RETURN_IF_ERROR(status);
  return Sample{Picture(scene.picture), std::move(scene.truth)};
}

absl::StatusOr<Lesson> Learn(Origin origin, const Sample& sample, const Backbone* backbone) {
  ASSIGN_OR_RETURN(const cv::Mat pixels, sample.picture.Pixels());
  ASSIGN_OR_RETURN(const Look look, LookAt(pixels, backbone));
  return MakeLesson(origin, look, sample.truth);
}

absl::StatusOr<PictureLessons> LearnPicture(const SyllabusRequest& request, int index,
                                            const Backbone* backbone) {
  ASSIGN_OR_RETURN(Sample sample, request.dataset->Load(index));
  const std::string hash = sample.picture.Hash();
  RETURN_IF_ERROR(sample.picture.KeepPixels());
  PictureLessons lessons;
  ASSIGN_OR_RETURN(lessons.as_labelled, Learn(Origin::kAsLabelled, sample, backbone));
  if (request.validation.contains(index)) {
    ASSIGN_OR_RETURN(const Sample disc, TurnedDiscs(request.dataset, kSeed)->Load(index));
    ASSIGN_OR_RETURN(lessons.disc, Learn(Origin::kTurned, disc, backbone));
  }
  for (int copy = 0; request.training.contains(index) && copy < request.design.copies; ++copy) {
    Random random(kSeed, hash, copy);
    const bool turned = copy % 2 == 0;
    ASSIGN_OR_RETURN(const Sample view,
                     Reframe(sample, (turned ? AnyTurn : AnyCrop)(sample.picture.size(), random)));
    ASSIGN_OR_RETURN(lessons.copies.emplace_back(),
                     Learn(turned ? Origin::kTurned : Origin::kCropped, view, backbone));
  }
  return lessons;
}

}  // namespace

absl::StatusOr<Syllabus> PrepareSyllabus(const SyllabusRequest& request) {
  const RememberingBackbone remembering(request.design, request.token_folder);
  const Backbone* backbone = request.design.blocks > 0 ? &remembering : nullptr;
  ASSIGN_OR_RETURN(const PhotoMaterial photos, PhotoMaterial::Open(request.photos));
  std::vector<int> indices;
  std::ranges::set_union(request.training, request.validation, std::back_inserter(indices));
  Syllabus syllabus = {.scenes = std::vector<Lesson>(request.design.scenes)};
  for (const int index : indices) syllabus.pictures[index];
  std::vector<std::string> hashes(request.design.scenes);
  const int pictures = static_cast<int>(indices.size());
  RETURN_IF_ERROR(request.for_each(pictures + request.design.scenes, [&](int i) -> absl::Status {
    if (i < pictures) {
      ASSIGN_OR_RETURN(syllabus.pictures.at(indices[i]),
                       LearnPicture(request, indices[i], backbone));
      return absl::OkStatus();
    }
    ASSIGN_OR_RETURN(const Sample scene, Scene(i - pictures, photos));
    hashes[i - pictures] = scene.picture.Hash();
    ASSIGN_OR_RETURN(syllabus.scenes[i - pictures], Learn(Origin::kGenerated, scene, backbone));
    return absl::OkStatus();
  }));
  for (const std::string& hash : hashes)
    syllabus.scene_digest = Sha256Of({syllabus.scene_digest, hash});
  return syllabus;
}

}  // namespace symbench::mirror_match
