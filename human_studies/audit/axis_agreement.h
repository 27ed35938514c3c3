// How a detector's axes agree with people's over a data set. Every interval resamples images.

#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "human_studies/audit/audit.h"

namespace symbench::human_studies {

// Strength of agreement: each level starts at this many votes.
inline constexpr std::array<int, 4> kVoteLevels = {1, 5, 10, 20};

int VoteLevel(double votes);

// A kind of axis, of which a detector may report more or fewer than people.
struct AxisProperty {
  std::string_view name{};    // Goes before "axes".
  std::string_view column{};  // Its heading in tables.
  std::string_view definition{};
  bool (*holds)(const Segment& axis, cv::Size size) = nullptr;
};

// In orientation, size and position.
const std::vector<AxisProperty>& AxisProperties();

struct PropertyAgreement {
  // The share of axes with the trait. An image gives the same number to both: the detector's best
  // and people's most voted, as many as the shorter list has.
  Estimate people{};
  Estimate detector{};
  Estimate bias{};    // The detector's share less people's.
  Estimate recall{};  // Of all people's axes with the trait.
};

struct SubsetAgreement {
  std::string name{};
  Estimate recall{};
};

struct AxisAgreement {
  Estimate correlation{};   // Spearman's, of evidence with votes, over all axes.
  Estimate within_image{};  // The same in each image that defines it, averaged.
  Estimate above_moved{};   // Chance is 0.5.
  Estimate recall{};        // The share of people's axes that it finds.
  Estimate best_is_seen{};  // The share of its best axes, one an image, that people saw.
  std::array<Estimate, kVoteLevels.size()> recall_by_votes{};
  std::vector<PropertyAgreement> properties{};  // In the order of Traits().
  std::vector<SubsetAgreement> subsets{};
  std::optional<Estimate> subset_gap{};  // With two subsets: the first's recall less the second's.
};

AxisAgreement AgreeOnAxes(const Audit& audit);

// Cohen's kappa of which of people's axes two detectors find, on the images that both have: 0 if
// their misses overlap no more than by chance, and 1 if they are the same.
Estimate SameMisses(const Audit& first, const Audit& second);

}  // namespace symbench::human_studies
