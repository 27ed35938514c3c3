// The scores that an experiment gave at the smoke size, kept so that a test notices a change.
//
// A record is a CSV file with the columns table, row, column, n, value and tolerance. It is a
// guard for tests only: no report reads it.

#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/result.pb.h"

namespace symbench {

// Every estimate in the experiment's tables, except in tables whose name ends in "time".
//
// Other processors round differently, which can turn a near tie, so the tolerance is a quarter of
// the estimate's interval, and no less than 0.002.
std::string Record(const pb::Experiment& findings);

// One line for each recorded score that has left its tolerance or whose n has changed, and one if
// none could be compared. Cells that the findings lack, as when optional data is absent, are
// passed over.
absl::StatusOr<std::vector<std::string>> Departures(const pb::Experiment& findings,
                                                    const std::filesystem::path& record);

}  // namespace symbench
