#include "platform/download.h"

#include <archive.h>
#include <archive_entry.h>
#include <curl/curl.h>

#include <memory>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/hash.h"
#include "core/names.h"
#include "core/status_macros.h"
#include "platform/environment.h"
#include "platform/file.h"

namespace symbench::platform {
namespace {

namespace fs = std::filesystem;

size_t Append(char* bytes, size_t /*one*/, size_t count, void* target) {
  auto& content = *static_cast<std::string*>(target);
  if (content.size() + count > kMaxFileBytes) return CURL_WRITEFUNC_ERROR;
  content.append(bytes, count);
  return count;
}

bool HasContent(const fs::path& path, const std::string& sha256) {
  const absl::StatusOr<std::string> content = ReadFile(path);
  return content.ok() && Sha256(*content) == sha256;
}

absl::Status AddMissing(const fs::path& folder, const Manifest& manifest,
                        const std::map<std::string, std::string>& contents) {
  for (const auto& [path, sha256] : manifest) {
    if (!fs::exists(folder / path)) RETURN_IF_ERROR(WriteFile(folder / path, contents.at(sha256)));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::string> Download(const std::string& source) {
  if (!absl::StrContains(source, "://")) return ReadFile(source);
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> curl(curl_easy_init(),
                                                                 curl_easy_cleanup);
  std::string content;
  char reason[CURL_ERROR_SIZE] = "";
  curl_easy_setopt(curl.get(), CURLOPT_URL, source.c_str());
  curl_easy_setopt(curl.get(), CURLOPT_PROTOCOLS_STR, "https,http,file");
  curl_easy_setopt(curl.get(), CURLOPT_REDIR_PROTOCOLS_STR, "https,http");
  curl_easy_setopt(curl.get(), CURLOPT_FOLLOWLOCATION, 1L);
  curl_easy_setopt(curl.get(), CURLOPT_FAILONERROR, 1L);
  curl_easy_setopt(curl.get(), CURLOPT_CONNECTTIMEOUT, 30L);
  curl_easy_setopt(curl.get(), CURLOPT_LOW_SPEED_LIMIT, 100L);
  curl_easy_setopt(curl.get(), CURLOPT_LOW_SPEED_TIME, 60L);
  curl_easy_setopt(curl.get(), CURLOPT_ERRORBUFFER, reason);
  curl_easy_setopt(curl.get(), CURLOPT_WRITEFUNCTION, Append);
  curl_easy_setopt(curl.get(), CURLOPT_WRITEDATA, &content);
  // The program curl reads these variables, and its library does not. The last that is set wins.
  for (const auto& [variable, option] :
       {std::pair("SSL_CERT_DIR", CURLOPT_CAPATH), std::pair("SSL_CERT_FILE", CURLOPT_CAINFO),
        std::pair("CURL_CA_BUNDLE", CURLOPT_CAINFO)}) {
    if (const std::string place = Variable(variable); !place.empty())
      curl_easy_setopt(curl.get(), option, place.c_str());
  }
  if (curl_easy_perform(curl.get()) != CURLE_OK) {
    return absl::UnavailableError(absl::StrCat("cannot download ", source, ": ", reason));
  }
  return content;
}

absl::Status ReadArchive(std::string_view archive, const std::function<void(std::string)>& take) {
  const std::unique_ptr<struct archive, decltype(&archive_read_free)> reader(archive_read_new(),
                                                                             archive_read_free);
  archive_read_support_filter_gzip(reader.get());
  archive_read_support_format_tar(reader.get());
  archive_read_support_format_zip(reader.get());
  const auto damaged = [&] {
    const char* reason = archive_error_string(reader.get());
    return absl::DataLossError(absl::StrCat("not a whole archive: ", reason ? reason : "cut off"));
  };
  if (archive_read_open_memory(reader.get(), archive.data(), archive.size()) != ARCHIVE_OK) {
    return damaged();
  }
  int64_t unpacked = 0;
  for (archive_entry* entry = nullptr;;) {
    const int status = archive_read_next_header(reader.get(), &entry);
    if (status == ARCHIVE_EOF) return absl::OkStatus();
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) return damaged();
    const int64_t size = archive_entry_size(entry);
    if (size > kMaxFileBytes - unpacked) {
      return absl::InvalidArgumentError(
          absl::StrCat("the archive unpacks to over ", kMaxFileBytes, " bytes"));
    }
    unpacked += size;
    std::string content(size, '\0');
    if (archive_read_data(reader.get(), content.data(), size) != size) return damaged();
    take(std::move(content));
  }
}

bool Matches(const fs::path& folder, const Manifest& manifest) {
  for (const auto& [path, sha256] : manifest) {
    if (!HasContent(folder / path, sha256)) return false;
  }
  return true;
}

absl::Status Install(const fs::path& folder, const Manifest& manifest,
                     const std::map<std::string, std::string>& contents) {
  std::vector<std::string> lacking;
  std::vector<std::string> changed;
  for (const auto& [path, sha256] : manifest) {
    if (!contents.contains(sha256)) lacking.push_back(path);
    if (fs::exists(folder / path) && !HasContent(folder / path, sha256)) changed.push_back(path);
  }
  if (!lacking.empty()) {
    return absl::DataLossError("the source has no file with the pinned hash of " +
                               ListNames(lacking));
  }
  if (!changed.empty()) {
    return absl::FailedPreconditionError(absl::StrCat(folder.string(), " holds other content for ",
                                                      ListNames(changed),
                                                      "; move that away first"));
  }
  if (fs::exists(folder)) return AddMissing(folder, manifest, contents);

  std::error_code error;
  const fs::path staging = TemporaryBeside(folder);
  const absl::Cleanup remove_staging = [&] { fs::remove_all(staging, error); };
  RETURN_IF_ERROR(AddMissing(staging, manifest, contents));
  fs::rename(staging, folder, error);
  return absl::ErrnoToStatus(error.value(), "cannot create " + folder.string());
}

}  // namespace symbench::platform
