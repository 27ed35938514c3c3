// A quick check for the mistakes that make a sound detector score nothing.

#pragma once

#include <string>
#include <vector>

#include "datasets/dataset.h"
#include "runner/method.h"

namespace symbench::runner {

// Easy scenes that are not square, each with one symmetric object: its axis and, if it has two,
// its centre.
datasets::DatasetPtr CheckScenes();

struct Diagnosis {
  int images = 0;
  int hits = 0;  // Images whose best axis or centre is a true one, loosely judged.
  std::vector<std::string> faults{};
};

// Runs the method on every image. A fault is a failure, a map that is inverted or faint,
// negative scores, an answer that changes when asked again, or a change of coordinates (such as
// swapping x and y) under which clearly more images are hits. A detector that finds too little
// under any of them gets no such advice.
Diagnosis Diagnose(const Method& method, const datasets::Dataset& dataset, int jobs);

}  // namespace symbench::runner
