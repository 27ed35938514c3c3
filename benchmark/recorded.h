// The scores that an experiment gave at the smoke size, kept so that its test notices any change.
//
// A record holds every per-image score, every estimate in a table and every claim. It is a guard
// for tests only: no report reads it. A run is deterministic, so a score may differ from its record
// only by the rounding of other vector instructions. The record is therefore made under each set of
// instructions, and keeps the range of each number.

#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/result.pb.h"

namespace symbench::benchmark {

// How far a number may lie outside its recorded range; above 1, that share of the number.
// docs/testing.md gives the measurement behind it.
inline constexpr double kRecordTolerance = 1e-4;

// Both ends are NaN for a number that is undefined.
struct Range {
  double min = 0;
  double max = 0;
};

// A table, a row and a column; or "images of DATASET", a detector and a measure; or "claims" or
// "findings" and a statement.
using ScorePlace = std::array<std::string, 3>;

// At each place: the score of each image; or an estimate's value, interval and n; or 1 for a claim
// that holds; or a finding's outcome and effect. A row without any estimate has a place with no
// numbers.
using ScoreSheet = std::map<ScorePlace, std::vector<Range>>;

// Tables whose name ends in "time" are left out.
ScoreSheet SheetOf(const pb::Experiment& section);

// Widens the ranges to hold those of another run. It is an error if the two differ in their places
// or in which numbers are defined.
absl::Status Widen(const ScoreSheet& other, ScoreSheet& sheet);

// Optional inputs: data sets and models, without which an experiment gives fewer or other rows.
using Inputs = std::set<std::string>;

struct RecordedScore {
  ScorePlace place{};
  std::vector<Range> numbers{};
  Inputs with{};     // It is expected whenever all of these are present,
  Inputs without{};  // and none of these.
};

struct Record {
  Inputs inputs{};
  std::vector<RecordedScore> scores{};
  std::string processor{};  // The model that it was made on.
};

// The sets of inputs that a record is made from: all, all but each one, and none.
std::set<Inputs> InputSetsToRecord(const Inputs& all);

// Finds out from the sheet of each of those sets which inputs each score depends on.
Record MakeRecord(const Inputs& all, const std::map<Inputs, ScoreSheet>& sheets);

// As a CSV file, and back.
std::string RecordText(const Record& record);
absl::StatusOr<Record> ReadRecord(const std::filesystem::path& path);

// One line for each expected score that is missing, has another count or has left its range. With
// all inputs present, or none, also one for each score that is not recorded.
//
// Another model of processor than the record's rounds in a way of its own, which now and then moves
// an image across a threshold or a fit to another optimum. There, one in ten of a row's per-image
// scores may leave its range. So may one in ten of the tables' cells, besides those that the
// instruction sets have shown to be unstable.
std::vector<std::string> Departures(const ScoreSheet& sheet, const Record& record,
                                    const Inputs& present, std::string_view processor = {});

// For a run of another size, whose scores have no record: one line for each detector that the
// record expects and the run lacks.
std::vector<std::string> MissingDetectors(const pb::Experiment& section, const Record& record,
                                          const Inputs& present);

}  // namespace symbench::benchmark
