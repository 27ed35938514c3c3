#include "detectors/neural/settings.h"

#include <type_traits>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "core/names.h"
#include "core/status_macros.h"

namespace symbench {
namespace setting {
namespace {

template <typename T>
Field NumberField(const char* name, T& value, T low, T high) {
  constexpr bool kWhole = std::is_integral_v<T>;
  return {name, absl::StrFormat("%.15g", static_cast<double>(value)),
          absl::StrCat(kWhole ? "a whole number" : "a number", " from ", low, " to ", high),
          [=, &value](const std::string& text) {
            double number = 0;
            if (!absl::SimpleAtod(text, &number) || !(number >= low && number <= high))
              return false;
            value = static_cast<T>(number);
            return value == number;
          }};
}

}  // namespace

Field Number(const char* name, int& value, int low, int high) {
  return NumberField(name, value, low, high);
}

Field Number(const char* name, double& value, double low, double high) {
  return NumberField(name, value, low, high);
}

Field Text(const char* name, std::string& value) {
  return {name, value, "one line without '#'", [&value](const std::string& text) {
            value = text;
            return text.find_first_of("#\r\n") == std::string::npos;
          }};
}

}  // namespace setting

using setting::Field;

absl::StatusOr<Settings> ParseSettings(std::string_view text, std::string_view source) {
  Settings settings;
  int number = 0;
  for (std::string_view line : absl::StrSplit(text, '\n')) {
    ++number;
    line = absl::StripAsciiWhitespace(line.substr(0, line.find('#')));
    if (line.empty()) continue;
    const size_t equals = line.find('=');
    const std::string name(absl::StripAsciiWhitespace(line.substr(0, equals)));
    if (equals == std::string_view::npos || settings.contains(name)) {
      return absl::InvalidArgumentError(absl::StrCat(
          source, ", line ", number, ": ",
          settings.contains(name) ? "'" + name + "' is set twice" : "expected `name = value`"));
    }
    settings[name] = absl::StripAsciiWhitespace(line.substr(equals + 1));
  }
  return settings;
}

absl::Status ReadFields(const std::vector<Field>& fields, const Settings& settings) {
  for (const auto& [name, text] : settings) {
    ASSIGN_OR_RETURN(const Field* field, FindByName("recipe setting", name, fields, &Field::name));
    if (field->read(text)) continue;
    return absl::InvalidArgumentError(
        absl::StrCat(name, " is '", text, "', but must be ", field->expected));
  }
  return absl::OkStatus();
}

std::string FieldsText(const std::vector<Field>& fields) {
  std::string text;
  for (const Field& field : fields) absl::StrAppend(&text, field.name, " = ", field.value, "\n");
  return text;
}

}  // namespace symbench
