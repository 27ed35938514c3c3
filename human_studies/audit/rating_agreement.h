// How a detector's best score in each image agrees with how symmetric people rate it.

#pragma once

#include <vector>

#include "human_studies/audit/audit.h"
#include "human_studies/study.h"

namespace symbench::human_studies {

struct RatingAgreement {
  Estimate correlation{};  // Spearman's, with the mean rating.
  // For each image of the audit, its percentile by each.
  std::vector<double> by_people{};
  std::vector<double> by_detector{};

  // Positive where the detector finds the image more symmetric than people do.
  double Excess(int image) const { return by_detector[image] - by_people[image]; }
};

// Every image of the audit must have a rating.
RatingAgreement AgreeOnRatings(const Audit& audit, const Study& study);

// The partial rank correlation of two detectors' scores given people's ratings, on the images that
// both have: 0 if they depart from people independently.
Estimate SameDepartures(const Audit& first, const Audit& second, const Study& study);

}  // namespace symbench::human_studies
