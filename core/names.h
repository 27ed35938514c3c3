// Messages about names that a user typed or that a file holds.

#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"

namespace symbench {

// "Unknown <kind> 'name'", followed by the three known names that are nearest in spelling.
absl::Status UnknownName(std::string_view kind, std::string_view name,
                         std::vector<std::string> known);

// The entry whose name, as `name_of` gives it, is `name`; or else the error above.
template <typename Entry, typename NameOf>
absl::StatusOr<const Entry*> FindByName(std::string_view kind, std::string_view name,
                                        const std::vector<Entry>& entries, NameOf name_of) {
  std::vector<std::string> known;
  for (const Entry& entry : entries) {
    if (known.emplace_back(std::invoke(name_of, entry)) == name) return &entry;
  }
  return UnknownName(kind, name, std::move(known));
}

// The first ten names in quotes, then how many more there are.
std::string ListNames(const std::vector<std::string>& names);

}  // namespace symbench
