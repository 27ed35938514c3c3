// Messages about names that a user typed or that a file holds.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"

namespace symbench {

// "Unknown <kind> 'name'", followed by the three known names that are nearest in spelling.
absl::Status UnknownName(std::string_view kind, std::string_view name,
                         std::vector<std::string> known);

// The first ten names in quotes, then how many more there are.
std::string ListNames(const std::vector<std::string>& names);

}  // namespace symbench
