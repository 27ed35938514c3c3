// Elements that a user brings, in the image's coordinates.

#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "human_studies/semantic/scene.h"
#include "human_studies/semantic/wordnet.h"

namespace symbench::human_studies::semantic {

// For one image, of each kind. Every one is compared with every other.
inline constexpr int kMaxElements = 400;

// A table with the columns kind (patch or object), class, x, y (the centre), width and height. An
// object's class must be a noun that WordNet has. Only kinds with a row are present.
absl::StatusOr<std::map<ElementKind, std::vector<SceneElement>>> ReadElements(
    const std::filesystem::path& path, const WordNet& wordnet);

// The people of each of `images` in a COCO keypoint file: annotations, where `images` gives the
// file names, or a list of results, where image_id is the image's name or number. Joints with a
// visibility or confidence under 0.5 are unseen. People of other images are passed over, but a file
// that has none of these images is an error. A list about a single image is taken to be about a
// lone one of `images`, whatever it is called.
absl::StatusOr<std::vector<std::vector<SceneElement>>> ReadKeypoints(
    const std::filesystem::path& path, const std::vector<std::string>& images);

}  // namespace symbench::human_studies::semantic
