// The elements of an image, how far they are from mirroring each other, and both as Prolog facts.
//
// Suchan et al. (2018) name the divergences and give no formulas; these are ours. No threshold is
// applied here: those are in symmetry.pl.

#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/statistics.h"
#include "human_studies/semantic/pose.h"

namespace symbench::human_studies::semantic {

enum class ElementKind { kPatch, kObject };

struct SceneElement {
  std::string label{};  // Its class, such as "person"; empty if unknown.
  cv::Rect2d box{};     // Neither side is 0.
  std::optional<Pose> pose{};
};

// Each is in [0, 1], and 0 is perfect.
struct Divergence {
  // For one element, its distance from the axis over its width. For two, the distance between one's
  // centre and the other's mirrored centre over their mean diagonal.
  double position = 0;
  double size = 0;   // |a - b| / (a + b) of the areas.
  double ratio = 0;  // The same of the aspect ratios.
  double mean = 0;   // Of the three; for one element, its position alone.
};

// One element, where `left` and `right` are the same, or one on each side of the axis.
struct Structure {
  int left = 0;
  int right = 0;
  Divergence divergence{};
  double perceptual = kUndefined;
  double semantic = kUndefined;
};

// Every single element, and every pair with a mean divergence of at most `maximum`, about x =
// axis_x.
std::vector<Structure> FindStructures(std::span<const SceneElement> elements, double axis_x,
                                      double maximum);

// The facts that symmetry.pl lists, for the elements of one kind. Patches are named patch_1 and so
// on, and objects after their class, as person_1.
std::string Facts(ElementKind kind, std::span<const SceneElement> elements,
                  std::span<const Structure> structures, double axis_x);

// Any text as a Prolog atom.
std::string QuotedAtom(std::string_view text);

double IntersectionOverUnion(const cv::Rect2d& first, const cv::Rect2d& second);

// The objects with the people added, each of whom replaces the person that they overlap by half.
std::vector<SceneElement> WithPeople(std::vector<SceneElement> objects,
                                     std::span<const SceneElement> people);

}  // namespace symbench::human_studies::semantic
