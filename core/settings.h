// Named settings, as users give them in recipes, after --set and after a detector's name.
//
// Text is first split into names and values. Then a list of fields, which defines each setting once
// with its range, reads those into an options value, or writes that value back as text.

#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "core/names.h"

namespace symbench {

using Settings = std::map<std::string, std::string>;

// Words of the form NAME=VALUE, as on a command line. A later one overrides an earlier one.
absl::StatusOr<Settings> ParseSettings(const std::vector<std::string>& words);

// Lines of `name = value`, and comments from '#'. A name that is set twice is an error. `source`
// names the text in errors.
absl::StatusOr<Settings> ParseSettings(std::string_view text, std::string_view source);

namespace setting {

// One named value. It refers to the variable that it was made from.
struct Field {
  std::string name{};
  std::string value{};                             // The variable as text, when the field was made.
  std::string expected{};                          // Follows "must be" in an error.
  std::function<bool(const std::string&)> read{};  // False if the text is refused.
};

Field Number(const char* name, int& value, int low, int high);
Field Number(const char* name, double& value, double low, double high);

// Only what can be written back as a line of a recipe.
Field Text(const char* name, std::string& value);

// Any text that is not empty, such as the path of a file.
Field Path(const char* name, std::string& value);

// `words` are in the order of the enumeration.
template <typename Enum>
Field Choice(const char* name, Enum& value, const std::vector<std::string>& words) {
  return {name, words[static_cast<int>(value)], "one of " + ListNames(words),
          [=, &value](const std::string& text) {
            const auto found = std::ranges::find(words, text);
            if (found != words.end()) value = static_cast<Enum>(found - words.begin());
            return found != words.end();
          }};
}

}  // namespace setting

// Sets the fields that the settings name. An error names the setting and what it may be.
absl::Status ReadFields(const std::vector<setting::Field>& fields, const Settings& settings);

// Text that ParseSettings and ReadFields convert back into the same values.
std::string FieldsText(const std::vector<setting::Field>& fields);

// Fails, naming the option, unless `value` is in [low, high], which NaN never is.
absl::Status CheckRange(std::string_view option, double value, double low, double high);

}  // namespace symbench
