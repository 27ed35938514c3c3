#include "runner/provenance.h"

#include <cmath>
#include <fstream>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/time/clock.h"
#include "core/hash.h"
#include "core/text.h"
#include "io/result_file.h"
#include "runner/pins.h"

namespace symbench::runner {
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

}  // namespace

pb::Result NewResult(std::string_view revision,
                     const std::vector<std::pair<std::string, std::string>>& options,
                     Device device) {
  pb::Result result;
  result.set_format_version(io::kResultFormatVersion);
  *result.mutable_provenance() = DescribeRun(revision);
  const auto add = [&](std::string_view name, std::string_view value) {
    pb::Setting& option = *result.mutable_provenance()->add_options();
    option.set_name(name);
    option.set_value(value);
  };
  for (const auto& [name, value] : options) add(name, value);
  if (device == Device::kCuda) add("device", "cuda");
  add("bootstrap resamples", absl::StrCat(kBootstrapResamples));
  return result;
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
  const Method& method = evaluation.method;
  pb::Evaluation proto;
  proto.set_detector(evaluation.name());
  if (!method.stored()) {
    proto.set_detector_version(ValidUtf8(method.version));
  } else if (const std::string hashes = absl::StrJoin(evaluation.fingerprints, "");
             !hashes.empty()) {
    proto.set_detector_version(Sha256(hashes));
  }
  proto.set_dataset(evaluation.dataset->info().name);
  proto.set_data_sha256(evaluation.data_sha256);
  for (size_t i = 0; const datasets::Item& item : evaluation.items()) {
    pb::Evaluation::Image& image = *proto.add_images();
    image.set_name(item.name);
    image.set_subset(item.subset);
    image.set_fold(item.fold);
    if (method.info.trained) image.set_weights(evaluation.fingerprints[i]);
    ++i;
  }
  for (size_t i = 0; const metrics::Measure& measure : evaluation.measures) {
    pb::Evaluation::Measure& stored = *proto.add_measures();
    stored.set_name(measure.name);
    stored.set_metric(evaluation.metric_ids[i++]);
    stored.mutable_per_image()->Assign(measure.per_image.begin(), measure.per_image.end());
    *stored.mutable_summary() = ToProto(Summary(evaluation, measure.name));
  }
  for (const std::string& note : evaluation.notes) proto.add_notes(note);
  return proto;
}

void RecordEvaluation(const Evaluation& evaluation, pb::Experiment& section, pb::Result& result) {
  *section.add_evaluations() = ToProto(evaluation);
  if (!evaluation.method.stored() && !evaluation.cpu_seconds.empty()) {
    pb::Timing& timing = *result.add_timings();
    timing.set_experiment(section.name());
    timing.set_detector(evaluation.name());
    timing.set_dataset(evaluation.dataset->info().name);
    timing.set_images(evaluation.dataset->size());
    timing.set_cpu_seconds(Mean(evaluation.cpu_seconds));
  }
}

}  // namespace symbench::runner
