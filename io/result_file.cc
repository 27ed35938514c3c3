#include "io/result_file.h"

#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "core/text.h"
#include "google/protobuf/util/json_util.h"
#include "platform/file.h"

namespace symbench::io {

namespace json = google::protobuf::util;

absl::StatusOr<platform::Files> ResultFiles(const pb::Result& result) {
  json::JsonPrintOptions options;
  options.add_whitespace = true;
  options.always_print_fields_with_no_presence = true;
  options.preserve_proto_field_names = true;
  std::string text;
  RETURN_IF_ERROR(json::MessageToJsonString(result, &text, options));
  return platform::Files{{"results.binpb", result.SerializeAsString()}, {"results.json", text}};
}

absl::StatusOr<pb::Result> ReadResult(const std::filesystem::path& path) {
  const auto file = std::filesystem::is_directory(path) ? path / "results.binpb" : path;
  ASSIGN_OR_RETURN(std::string bytes, platform::ReadFile(file));
  json::JsonParseOptions options;
  options.ignore_unknown_fields = true;
  pb::Result result;
  const bool parsed =
      platform::Extension(file) == ".json"
          ? json::JsonStringToMessage(DecodeText(std::move(bytes)), &result, options).ok()
          : result.ParseFromString(bytes);
  if (!parsed || result.format_version() < 1 || result.experiments().empty()) {
    return absl::DataLossError(file.string() + ": not a whole symbench result");
  }
  if (result.format_version() > kResultFormatVersion) {
    return absl::FailedPreconditionError(
        absl::StrCat(file.string(), ": its format version is ", result.format_version(),
                     " and this release reads up to ", kResultFormatVersion, "; update symbench"));
  }
  return result;
}

}  // namespace symbench::io
