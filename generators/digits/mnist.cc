#include "generators/digits/mnist.h"

#include <zlib.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/hash.h"
#include "core/status_macros.h"
#include "platform/download.h"

namespace symbench::generators {
namespace {

namespace fs = std::filesystem;

// Every digit of MNIST reaches 254. Dark ones could never make a visible element.
constexpr int kMinInk = 128;

template <typename... Parts>
absl::Status Fault(const fs::path& path, const Parts&... parts) {
  return absl::InvalidArgumentError(absl::StrCat(path.string(), ": ", parts...));
}

fs::path PackedOrUnpacked(const fs::path& packed) {
  const fs::path unpacked = fs::path(packed).replace_extension();
  std::error_code ignored;
  return !fs::exists(packed, ignored) && fs::exists(unpacked, ignored) ? unpacked : packed;
}

// The records of an IDX file of bytes, one a row. Each must have the shape `record`.
absl::StatusOr<cv::Mat1b> ReadIdx(const fs::path& path, const std::vector<uint32_t>& record) {
  const std::unique_ptr<gzFile_s, decltype(&gzclose)> file(gzopen(path.c_str(), "rb"), gzclose);
  if (file == nullptr) {
    return absl::NotFoundError(path.string() + ": cannot be read; `symbench fetch mnist` gets it");
  }
  std::vector<uint32_t> header(2 + record.size());
  if (gzfread(header.data(), sizeof(uint32_t), header.size(), file.get()) != header.size()) {
    return Fault(path, "cut off or damaged within its header");
  }
  for (uint32_t& word : header) word = __builtin_bswap32(word);
  const uint32_t magic = 0x801 + record.size();
  if (header[0] != magic || !std::equal(record.begin(), record.end(), header.begin() + 2)) {
    return Fault(path, "not an IDX file of ", record.empty() ? "labels" : "images of ",
                 absl::StrJoin(record, "x"));
  }
  if (header[1] < 1 || header[1] > kMaxMnistDigits) {
    return Fault(path, "claims ", header[1], " digits; expected 1 to ", kMaxMnistDigits);
  }

  // Asking for more than there should be makes zlib read on to the checksum.
  cv::Mat1b records(header[1] + 1, record.empty() ? 1 : record[0] * record[1]);
  const size_t read = gzfread(records.data, records.cols, records.rows, file.get());
  if (read < header[1]) {
    return Fault(path, "cut off or damaged after ", read, " of its ", header[1], " digits");
  }
  if (read > header[1]) return Fault(path, "goes on after its ", header[1], " digits");
  int error = Z_OK;
  gzerror(file.get(), &error);
  if (error != Z_OK) return Fault(path, "damaged: its checksum is wrong");
  records.pop_back();
  return records;
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Glyphs>> ReadMnist(const fs::path& folder) {
  const fs::path images_path = PackedOrUnpacked(folder / kMnistImagesFile);
  const fs::path labels_path = PackedOrUnpacked(folder / kMnistLabelsFile);
  ASSIGN_OR_RETURN(const cv::Mat1b images, ReadIdx(images_path, {kGlyphSidePx, kGlyphSidePx}));
  ASSIGN_OR_RETURN(const cv::Mat1b labels, ReadIdx(labels_path, {}));
  if (labels.rows != images.rows) {
    return Fault(labels_path, labels.rows, " labels for ", images.rows, " images");
  }
  auto glyphs = std::make_shared<Glyphs>();
  for (int i = 0; i < images.rows; ++i) {
    const int digit = labels(i);
    if (digit >= kDigitClasses) {
      return Fault(labels_path, "label ", i, " is ", digit, "; expected 0 to 9");
    }
    if (*std::max_element(images[i], images[i] + images.cols) < kMinInk) {
      return Fault(images_path, "image ", i, " is nearly blank: no value reaches ", kMinInk);
    }
    glyphs->Add(digit, images.row(i).reshape(1, kGlyphSidePx));
  }
  return glyphs;
}

absl::Status FetchMnist(const std::string& source, const fs::path& folder) {
  const platform::Manifest manifest = {
      {std::string(kMnistImagesFile),
       "8d422c7b0a1c1c79245a5bcf07fe86e33eeafee792b84584aec276f5a2dbc4e6"},
      {std::string(kMnistLabelsFile),
       "f7ae60f92e00ec6debd23a6088c31dbd2371eca3ffa0defaefb259924204aec6"}};
  if (platform::Matches(folder, manifest)) return absl::OkStatus();
  std::map<std::string, std::string> contents;
  for (const auto& [name, sha256] : manifest) {
    const absl::StatusOr<std::string> content =
        platform::Download(absl::StrCat(source.empty() ? kMnistUrl : source, "/", name));
    if (!content.ok()) {
      return {content.status().code(),
              absl::StrCat(content.status().message(), "\nGet ", kMnistImagesFile, " and ",
                           kMnistLabelsFile, " from any copy of MNIST. Save them in ",
                           folder.string(), ", or give their folder to --from.")};
    }
    contents[Sha256(*content)] = *content;
  }
  return platform::Install(folder, manifest, contents);
}

}  // namespace symbench::generators
