// A quick look for the slips that make a sound detector score nothing.

#pragma once

#include <string>
#include <vector>

#include "datasets/dataset.h"
#include "runner/candidate.h"

namespace symbench {

// Easy scenes that are not square, each with one symmetric object: its axis and, if it has two,
// its centre.
DatasetPtr CheckScenes();

struct Diagnosis {
  int images = 0;
  int hits = 0;  // Images whose best axis or centre is a true one, loosely judged.
  std::vector<std::string> faults{};
};

// Runs the candidate on every image. A fault is a failure, a map that is inverted or faint,
// negative scores, an answer that changes when asked again, or a change of coordinates (such as
// swapping x and y) under which clearly more images are hits. A detector that finds too little
// under any of them gets no such advice.
Diagnosis Diagnose(const Candidate& candidate, const Dataset& dataset, int jobs);

}  // namespace symbench
