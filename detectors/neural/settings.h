// Lines of `name = value`, read into the members of a recipe and written back from them.

#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_join.h"

namespace symbench {

using Settings = std::map<std::string, std::string>;

// Lines of `name = value`, and comments from '#'. `source` names the text in errors.
absl::StatusOr<Settings> ParseSettings(std::string_view text, std::string_view source);

namespace setting {

// One named value. It refers to the variable that it was made from.
struct Field {
  std::string name{};
  std::string value{};
  std::string expected{};
  std::function<bool(const std::string&)> read{};
};

Field Number(const char* name, int& value, int low, int high);
Field Number(const char* name, double& value, double low, double high);
Field Text(const char* name, std::string& value);

// `words` are in the order of the enumeration.
template <typename Enum>
Field Choice(const char* name, Enum& value, const std::vector<std::string>& words) {
  return {name, words[static_cast<int>(value)], "one of " + absl::StrJoin(words, ", "),
          [=, &value](const std::string& text) {
            const auto found = std::ranges::find(words, text);
            if (found != words.end()) value = static_cast<Enum>(found - words.begin());
            return found != words.end();
          }};
}

}  // namespace setting

// An error names the setting and what it may be.
absl::Status ReadFields(const std::vector<setting::Field>& fields, const Settings& settings);

// Text that ParseSettings and ReadFields turn back into the same values.
std::string FieldsText(const std::vector<setting::Field>& fields);

}  // namespace symbench
