// What `detect` leaves for a cataloguer: catalogue.csv, with a row for each image, and
// contact_sheet.html, with its thumbnails under contact_sheet/.

#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "analysis/symmetries.h"
#include "core/prediction.h"

namespace symbench::reports {

class Catalogue {
 public:
  // Starts from the rows of an earlier run in this folder. A
  // catalogue.csv that lacks our columns is someone's own, and is refused.
  static absl::StatusOr<std::unique_ptr<Catalogue>> Open(const std::filesystem::path& folder);

  void Remove(const std::string& name) { rows_.erase(name); }

  // Adds a row and writes its thumbnail. For any number of threads.
  absl::Status Add(const std::string& name, const cv::Mat& pixels, const Prediction& confirmed,
                   const analysis::SymmetrySummary& summary);

  absl::Status Write() const;

 private:
  std::filesystem::path folder_;
  std::mutex mutex_;
  std::map<std::string, std::vector<std::string>> rows_;
};

}  // namespace symbench::reports
