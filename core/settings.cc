#include "core/settings.h"

#include <optional>
#include <type_traits>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "core/names.h"
#include "core/status_macros.h"
#include "core/text.h"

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

Field Path(const char* name, std::string& value) {
  return {name, value, "a name or a path", [&value](const std::string& text) {
            value = text;
            return !text.empty();
          }};
}

}  // namespace setting

namespace {

using NamedValue = std::pair<std::string, std::string>;

std::optional<NamedValue> SplitSetting(std::string_view text) {
  const size_t equals = text.find('=');
  if (equals == std::string_view::npos) return std::nullopt;
  return NamedValue(absl::StripAsciiWhitespace(text.substr(0, equals)),
                    absl::StripAsciiWhitespace(text.substr(equals + 1)));
}

}  // namespace

absl::StatusOr<Settings> ParseSettings(const std::vector<std::string>& words) {
  Settings settings;
  for (const std::string& word : words) {
    const std::optional<NamedValue> named = SplitSetting(word);
    if (!named) {
      return absl::InvalidArgumentError(
          absl::StrCat("a setting is '", word, "'; expected NAME=VALUE"));
    }
    settings[named->first] = named->second;
  }
  return settings;
}

absl::StatusOr<Settings> ParseSettings(std::string_view text, std::string_view source) {
  Settings settings;
  int number = 0;
  // Editors and web pages leave no-break spaces where spaces were typed.
  const std::string plain = absl::StrReplaceAll(WithPlainLineEnds(text), {{"\u00A0", " "}});
  for (std::string_view line : absl::StrSplit(plain, '\n')) {
    ++number;
    line = absl::StripAsciiWhitespace(line.substr(0, line.find('#')));
    if (line.empty()) continue;
    const std::optional<NamedValue> named = SplitSetting(line);
    if (named && settings.insert(*named).second) continue;
    return absl::InvalidArgumentError(
        absl::StrCat(source, ", line ", number, ": ",
                     named ? "'" + named->first + "' is set twice" : "expected `name = value`"));
  }
  return settings;
}

absl::Status ReadFields(const std::vector<setting::Field>& fields, const Settings& settings) {
  for (const auto& [name, text] : settings) {
    ASSIGN_OR_RETURN(const setting::Field* field,
                     FindByName("setting", name, fields, &setting::Field::name));
    if (field->read(text)) continue;
    return absl::InvalidArgumentError(
        absl::StrCat(name, " is '", text, "', but must be ", field->expected));
  }
  return absl::OkStatus();
}

std::string FieldsText(const std::vector<setting::Field>& fields) {
  std::string text;
  for (const setting::Field& field : fields)
    absl::StrAppend(&text, field.name, " = ", field.value, "\n");
  return text;
}

absl::Status CheckRange(std::string_view option, double value, double low, double high) {
  if (value >= low && value <= high) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrFormat("%s is %.10g; expected %.10g to %.10g", option, value, low, high));
}

}  // namespace symbench
