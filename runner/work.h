// How long work is carried out: threads, cache, device and progress. Only the device can change a
// score, by its rounding.

#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "core/device.h"
#include "runner/cache.h"

namespace symbench::runner {

// One of `count` parts of the images, numbered from 1.
struct Shard {
  int number = 1;
  int count = 1;

  // By the image's name alone, so that it is in the same shard in every sample of its set.
  bool Has(std::string_view image) const;
};

struct WorkOptions {
  int jobs = 1;
  Cache cache{};
  // If set, the work only fills the cache for this shard, and what it returns means nothing.
  std::optional<Shard> shard{};
  Device device = Device::kCpu;
};

// ParallelFor, showing its progress on standard error if the work takes a while.
// Within a shard it returns Cancelled at once: such work is left to the merge.
absl::Status ForEachItem(const std::string& label, int count, const WorkOptions& work,
                         const std::function<absl::Status(int)>& body);

}  // namespace symbench::runner
