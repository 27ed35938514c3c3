// All that decides a set of trained weights, besides the data. The files *.recipe hold them as
// lines of `name = value`; docs/training.md lists the names.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "core/settings.h"
#include "learning/architecture.h"
#include "learning/schedule.h"

namespace symbench::learning {

// How an image becomes the network's input.
enum class Fit {
  kStretch,  // To a square of side_px.
  kPad,      // Its longer side becomes side_px, and it is centred in a square.
  kOwnSize,  // Padded in training, and afterwards left as it is, up to kMaxWorkingSidePx.
};

// What lies outside the image.
enum class Fill { kBlack, kMean, kEdge };

// The views that the network averages over at inference.
enum class Views {
  kOne,
  kMirrored,  // The image and its mirror image, with the two outputs averaged.
};

// How the labels become a map.
enum class Target {
  kBand,      // PIX2PER's bands of band_px, with their weights; discs for centres.
  kBlurred,   // PMCNet's: thin lines, blurred, over their greatest value.
  kClipped,   // EquiSym's: the same, clipped so that crossings do not dim the rest.
  kGaussian,  // Sym-VGG's: a Gaussian of the distance, with deviation band_px / 2.
};

enum class Loss {
  kCrossEntropy,
  kDice,  // Soft Dice plus half the cross-entropy.
  kWf1,   // Soft WF1 plus half the cross-entropy.
  kFocal,
  kSquaredError,  // The map is then the output itself, clamped, and not its sigmoid.
};

enum class Validation { kWf1, kDilationF1 };

struct Augmentation {
  double mirror = 0;         // The chance of swapping left and right,
  double vertical_flip = 0;  // of swapping top and bottom,
  double quarter_turn = 0;   // and of a quarter turn either way.
  double tilt_deg = 0;       // Half of the images rotate by up to this.
  double zoom = 0;           // Each side is scaled by 1 plus or minus up to this.
  double shift = 0;          // As a share of the side.
  double jitter = 0;         // Of brightness, contrast, saturation and hue.
  double recolour = 0;       // The chance of shuffling the channels; a fifth are also inverted.
};

struct Recipe {
  Architecture architecture{};
  int side_px = 417;
  Fit fit = Fit::kStretch;
  Fill fill = Fill::kBlack;
  Views views = Views::kOne;

  std::string dataset = "pix2per";
  int scenes = 10'000;  // How many to generate, where the data set is generated.
  std::string start{};  // Shipped weights to go on from.
  std::string
      backbone{};  // An ImageNet model, on Hugging Face or in a file, to start the backbone from.

  int window_px = 0;  // Trains on random squares of this side, cut from side_px; 0 for the whole.
  Augmentation augmentation{};
  // If not 0, each image has only this many augmented views, so that a frozen backbone's features
  // of them can be kept.
  int fixed_views = 0;
  Target target = Target::kBand;
  int band_px = 10;  // In the image at its own size.
  Loss loss = Loss::kCrossEntropy;
  double class_loss = 0;  // The factor on EquiSym's auxiliary loss.
  int batch = 32;
  int epochs = 0;  // If not 0, it sets the number of steps.
  Schedule schedule{};
  Validation validation = Validation::kWf1;
};

// The defaults, changed by the settings. An error names the setting and what it may be.
absl::StatusOr<Recipe> MakeRecipe(const Settings& settings);

// Every setting of the recipe, as text that reads back as the same recipe.
std::string RecipeText(const Recipe& recipe);

}  // namespace symbench::learning
