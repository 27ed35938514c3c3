// What supports and what breaks an image's symmetry about one axis, as facts, words and a drawing.

#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "human_studies/semantic/model.h"
#include "human_studies/semantic/prolog.h"

namespace symbench::human_studies::semantic {

// What a user already knows of an image.
struct GivenElements {
  // If there are any, no others are looked for.
  std::map<ElementKind, std::vector<SceneElement>> elements{};
  std::vector<SceneElement> people{};  // With their poses. They join the objects.
};

struct Description {
  std::string facts{};
  std::vector<std::string> omissions{};  // Each kind that a missing network kept out, and why.
};

// The facts about patches and about objects, each on a thread of its own if `jobs` allows. It is an
// error if there are none of either for want of networks.
absl::StatusOr<Description> DescribeImage(const SemanticModel& model, const io::Image& image,
                                          const View& view, const GivenElements& given, int jobs);

// These two ask a Prolog that has been told the facts, so they follow the user's own rules.

absl::StatusOr<std::string> ExplainInWords(Prolog& prolog);

// Symmetric elements are green and the others orange. Objects are thick and named, with a line
// between partners. Of the patches it draws the most alike that are symmetric, and the largest that
// are not.
absl::StatusOr<cv::Mat> DrawExplanation(Prolog& prolog, const io::Image& image, const View& view,
                                        int max_side_px);

}  // namespace symbench::human_studies::semantic
