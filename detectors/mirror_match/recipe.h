// All that decides a mirror_match detector besides its data: the network, its training, and how its
// logits are read. The files *.recipe hold the two shipped recipes, and weights record their own.

#pragma once

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "core/settings.h"
#include "learning/schedule.h"

namespace symbench::detectors::mirror_match {

inline constexpr std::string_view kName = "mirror_match";
inline constexpr std::string_view kFastName = "mirror_match_fast";
inline constexpr std::string_view kBackbone = "facebook/dinov2-small";

// Which features are compared across an axis.
enum class Matching { kNone, kCues, kLearned, kBoth };

// Whether the vertical and the horizontal window are also averaged over a flip.
enum class Views { kOne, kMirrored };

struct Recipe {
  int blocks = 0;    // Of the backbone; 0 for none.
  int tokens = 600;  // About how many patches the backbone sees.
  Matching matching = Matching::kBoth;

  int angles = 12;          // Evenly spaced over a half turn. Even, so that one is horizontal.
  double oblique_step = 1;  // Windows that are neither vertical nor horizontal are so much coarser.
  Views views = Views::kOne;

  int copies = 2;    // Further views of each training image: rotated, then cropped, in turn.
  int scenes = 400;  // Generated ones.
  double rotated_share = 0.25;  // Of the examples,
  double cropped_share = 0.2;   // and these,
  double scene_share = 0.2;     // and these. The rest are the images as they are.
  double zoom = 0.4;            // The greatest natural logarithm of a change of scale.
  double dropout = 0.2;         // Of the head's channels,
  double token_dropout = 0.6;   // and of the backbone's.
  double token_noise = 0.7;     // In deviations of a channel.
  int batch = 4;                // Examples, each seen through two windows.
  int validate_every = 8;       // One image in so many is kept for validation.
  learning::Schedule schedule = {
      .rate = 4e-3, .decay = learning::Decay::kLinear, .weight_decay = 0.05, .validations = 1};

  // Training shows oblique axes more often than images do, so their logits are lowered by this.
  double oblique_penalty = 1.5;
  double map_logit = -0.3;      // Where the map passes 0.5,
  double map_adaptation = 0.3;  // moved by this share toward where it would cover a usual area.
  double axis_bonus = 1.5;      // Added to the map's logits along an axis, times its confidence.
  double ridge_cut = 0.5;       // A segment ends where its ridge falls to this share of its peak.
  double min_agreement = 0.7;   // Registration moves an axis only if the sides then agree so well.
  double min_confidence = 0.2;  // Of an axis that is reported.
};

// Whether this is kName or kFastName.
bool IsRecipeName(std::string_view name);

// A shipped recipe with `changes` on top. An error names the setting and what it may be.
absl::StatusOr<Recipe> FindRecipe(std::string_view name, Settings changes = {});

// Every setting as text, and back.
std::string RecipeText(const Recipe& recipe);
absl::StatusOr<Recipe> ParseRecipe(std::string_view text, Settings changes = {});

}  // namespace symbench::detectors::mirror_match
