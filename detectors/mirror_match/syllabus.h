// Everything that the folds of one design learn from, made ready once: the labelled pictures, their
// turned and cropped copies, and generated scenes.

#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "datasets/dataset.h"
#include "detectors/mirror_match/examples.h"

namespace symbench::mirror_match {

// One generated scene in so many is kept for validation.
inline constexpr int kScenesPerValidation = 7;

struct PictureLessons {
  Lesson as_labelled{};
  Lesson disc{};                 // If any fold validates on it.
  std::vector<Lesson> copies{};  // If any fold trains on it.
};

struct Syllabus {
  std::map<int, PictureLessons> pictures{};  // By index in the data set.
  std::vector<Lesson> scenes{};
  std::string scene_digest{};  // Changes if the scenes do.
};

struct SyllabusRequest {
  Design design{};
  DatasetPtr dataset{};
  std::set<int> training{};        // Indices that any fold trains on,
  std::set<int> validation{};      // and validates on.
  std::filesystem::path photos{};  // Material for the scenes; if empty, they are painted.
  // Keeps the backbone's tokens between runs, by the content of the picture.
  std::filesystem::path token_folder{};
  // Calls its function with every index below the count, in any order and on any threads.
  std::function<absl::Status(int count, const std::function<absl::Status(int)>&)> for_each{};
};

// The lessons depend on the design and the data alone.
absl::StatusOr<Syllabus> PrepareSyllabus(const SyllabusRequest& request);

}  // namespace symbench::mirror_match
