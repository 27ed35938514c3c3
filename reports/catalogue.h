// What `detect` leaves for a cataloguer: catalogue.csv, with a row for each image, and
// contact_sheet.html, with its thumbnails under contact_sheet/.

#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "analysis/symmetries.h"
#include "core/prediction.h"
#include "platform/output_folder.h"

namespace symbench::reports {

inline constexpr char kThumbnailFolder[] = "contact_sheet";

class Catalogue {
 public:
  // Which of the two files in `folder` are ours, by their content.
  static std::vector<std::filesystem::path> Recognise(const std::filesystem::path& folder);

  // Adds a row, and gives its thumbnail. For any number of threads.
  platform::Files Add(const std::string& name, const cv::Mat& pixels, const Prediction& confirmed,
                      const analysis::SymmetrySummary& summary);

  // The two files, with the added rows and those that `out` has for images other than `replaced`.
  // Edits to those are carried over. A catalogue.csv with other columns is refused.
  absl::StatusOr<platform::Files> Merge(platform::OutputFolder& out,
                                        const std::vector<std::string>& replaced) const;

 private:
  std::mutex mutex_;
  std::map<std::string, std::vector<std::string>> rows_;
};

}  // namespace symbench::reports
