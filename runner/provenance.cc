#include "runner/provenance.h"

#include <cmath>
#include <fstream>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/time/clock.h"
#include "io/hash.h"
#include "io/text.h"
#include "runner/pins.h"

namespace symbench {
namespace {

std::string ProcessorName() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name")) {
      return std::string(absl::StripAsciiWhitespace(line.substr(line.find(':') + 1)));
    }
  }
  return "unknown";
}

}  // namespace

pb::Provenance DescribeRun(std::string_view revision) {
  pb::Provenance provenance;
  provenance.set_revision(revision);
  provenance.set_started_utc(
      absl::FormatTime("%Y-%m-%dT%H:%M:%SZ", absl::Now(), absl::UTCTimeZone()));
  provenance.set_cpu(ProcessorName());
  // The libraries that can move a score.
  for (const std::string_view pin : absl::StrSplit(PinFile("conda.txt"), '\n')) {
    const std::pair<std::string, std::string> parts = absl::StrSplit(pin, absl::MaxSplits('=', 1));
    for (const char* name :
         {"eigen", "gxx_linux-64", "libhwy", "libjpeg-turbo", "libopencv", "libtorch", "mkl"}) {
      if (parts.first != name) continue;
      pb::Setting& library = *provenance.add_libraries();
      library.set_name(parts.first);
      library.set_value(parts.second);
    }
  }
  return provenance;
}

pb::Estimate ToProto(const Estimate& estimate) {
  pb::Estimate proto;
  if (!std::isnan(estimate.value)) proto.set_value(estimate.value);
  if (!std::isnan(estimate.low)) proto.set_low(estimate.low);
  if (!std::isnan(estimate.high)) proto.set_high(estimate.high);
  proto.set_n(estimate.n);
  return proto;
}

pb::Evaluation ToProto(const Evaluation& evaluation) {
  const Candidate& candidate = evaluation.candidate;
  pb::Evaluation proto;
  proto.set_detector(evaluation.name());
  if (!candidate.stored()) {
    proto.set_detector_version(ValidUtf8(candidate.version));
  } else if (const std::string hashes = absl::StrJoin(evaluation.fingerprints, "");
             !hashes.empty()) {
    proto.set_detector_version(Sha256(hashes));
  }
  proto.set_dataset(evaluation.dataset->info().name);
  proto.set_data_sha256(evaluation.data_sha256);
  for (size_t i = 0; const Item& item : evaluation.items()) {
    pb::Evaluation::Image& image = *proto.add_images();
    image.set_name(item.name);
    image.set_subset(item.subset);
    image.set_fold(item.fold);
    if (candidate.info.trained) image.set_weights(evaluation.fingerprints[i]);
    ++i;
  }
  for (size_t i = 0; const Measure& measure : evaluation.measures) {
    pb::Evaluation::Measure& stored = *proto.add_measures();
    stored.set_name(measure.name);
    stored.set_metric(evaluation.metric_ids[i++]);
    stored.mutable_per_image()->Assign(measure.per_image.begin(), measure.per_image.end());
    *stored.mutable_summary() = ToProto(Summary(evaluation, measure.name));
  }
  for (const std::string& note : evaluation.notes) proto.add_notes(note);
  return proto;
}

}  // namespace symbench
