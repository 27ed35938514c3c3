// A study's boxes as a data set with votes, and each person's score against the others.

#pragma once

#include <string>
#include <vector>

#include "datasets/consensus.h"
#include "human_studies/study.h"
#include "runner/work.h"

namespace symbench::human_studies {

struct RaterScore {
  std::string name{};
  int boxes = 0;
  Estimate wf1{};  // Over the images where the others agree on some axis.
};

struct AgreedSet {
  datasets::DatasetPtr
      dataset{};  // The images that somebody saw, with the consensus as their truth.
  int boxes = 0;
  int outliers = 0;
  int axes = 0;
  std::vector<RaterScore> raters{};
  std::vector<double> image_scores{};  // The mean over the people who saw each image.
};

// The study must have boxes.
absl::StatusOr<AgreedSet> Agree(const Study& study, const datasets::ConsensusOptions& options,
                                const runner::WorkOptions& work);

// The columns rater, boxes, images, wf1, low and high.
std::string RatersCsv(const AgreedSet& agreed);

}  // namespace symbench::human_studies
