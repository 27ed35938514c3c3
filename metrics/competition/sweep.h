// From assigned detections to precision, recall, max-F1 and top-1 hits, for axes and centres alike.
//
// Counts are summed over images before dividing: P = TP/(TP+FP), R = TP/(TP+FN), F1 = 2PR/(P+R).

#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "metrics/competition/assignment.h"
#include "metrics/metric.h"

namespace symbench::metrics {

// One image as a tally: its number of true items, then the score and outcome of each detection.
std::vector<double> PackAssignments(int truths, std::span<const double> scores,
                                    std::span<const Assignment> assignments);

// The name of a rule, followed by "_strict" if duplicates are punished.
std::string Suffix(std::string_view rule, Duplicates duplicates);

// These measures, each named "<measure>_<suffix>":
//
//   max_f1      the greatest F1 over one threshold on scores divided by their image's best;
//   max_f1_raw  the same on the scores as given, which lets an image have no detection;
//   max_f1_top  the same over the number of detections kept in each image;
//   top1        whether the best detection is a hit; undefined for an image with nothing true;
//   precision, recall  of all the detections.
//
// Equal scores pass a threshold together. Where an image has a negative score, its scores count
// from its least. The curves are those of the first two, "pr_<suffix>" and "pr_raw_<suffix>".
Scores SummariseAssignments(std::span<const ImageTally> tallies, std::string_view suffix);

// A measure whose value over any images is the sum of their parts over the sum of their wholes,
// and undefined where the latter is 0.
Measure PooledShare(std::string name, std::vector<double> parts, std::vector<double> wholes);

}  // namespace symbench::metrics
