#include "runner/predict.h"

#include <algorithm>
#include <ctime>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/centre_peaks.h"
#include "core/hash.h"
#include "core/map_segments.h"
#include "core/parallel.h"
#include "core/status_macros.h"
#include "datasets/pix2per_manifest.h"
#include "io/map_file.h"
#include "opencv2/core.hpp"
#include "runner/cache_entry.pb.h"

namespace symbench::runner {
namespace {

// Covers the code that decodes images, and the form of a cache entry.
constexpr std::string_view kVersion[][2] = {
#include "runner/digests.inc"
};

std::string PackMap(const cv::Mat1f& map) {
  if (map.empty()) return "";
  const cv::Mat1w levels = io::ToLevels(map);
  return {levels.ptr<char>(), levels.total() * levels.elemSize()};
}

cv::Mat1f UnpackMap(std::string& bytes, cv::Size size) {
  return bytes.empty() ? cv::Mat1f() : io::FromLevels(cv::Mat(size, CV_16U, bytes.data()));
}

pb::CachedPrediction Pack(const TimedPrediction& timed) {
  const Prediction& prediction = timed.prediction;
  pb::CachedPrediction packed;
  const auto add = [](auto* field, auto... values) { (field->Add(values), ...); };
  for (const auto& [segment, score, depth, width_px] : prediction.axes) {
    add(packed.mutable_axes(), segment.a.x, segment.a.y, segment.b.x, segment.b.y, score, depth,
        width_px);
  }
  for (const auto& [position, radius_px, order, score] : prediction.centres) {
    add(packed.mutable_centres(), position.x, position.y, radius_px, order, score);
  }
  if (const auto& fitted = prediction.calibration) {
    add(packed.mutable_calibration(), fitted->map_threshold, fitted->min_segment_score);
  }
  packed.set_map(PackMap(prediction.map));
  packed.set_centre_map(PackMap(prediction.centre_map));
  packed.set_cpu_seconds(timed.cpu_seconds);
  return packed;
}

TimedPrediction Unpack(pb::CachedPrediction packed, cv::Size size) {
  Prediction prediction{.map = UnpackMap(*packed.mutable_map(), size),
                        .centre_map = UnpackMap(*packed.mutable_centre_map(), size)};
  for (auto v = packed.axes().begin(); v != packed.axes().end(); v += 7) {
    prediction.axes.push_back({{{v[0], v[1]}, {v[2], v[3]}}, v[4], static_cast<int>(v[5]), v[6]});
  }
  for (auto v = packed.centres().begin(); v != packed.centres().end(); v += 5) {
    prediction.centres.push_back({{v[0], v[1]}, v[2], static_cast<int>(v[3]), v[4]});
  }
  if (!packed.calibration().empty()) {
    prediction.calibration = {packed.calibration(0), packed.calibration(1)};
  }
  return {std::move(prediction), packed.cpu_seconds()};
}

absl::Status CheckMaps(const Prediction& prediction, cv::Size size) {
  // Interpolation may overshoot by a rounding error, which the 16 bits then absorb.
  constexpr double kSlack = 1e-5;
  for (const cv::Mat1f& map : {prediction.map, prediction.centre_map}) {
    if (!map.empty() &&
        (map.size() != size || !cv::checkRange(map, true, nullptr, -kSlack, 1 + kSlack))) {
      return absl::InternalError("its map is not of the image's size, or not within [0, 1]");
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<PredictionRequest> PredictionRequest::Make(const Method& method,
                                                          const std::string& name,
                                                          std::optional<int> fold,
                                                          const datasets::Sample& sample,
                                                          const Cache& cache) {
  PredictionRequest request(method, sample.image, cache);
  Query& query = request.query_;
  query = {.size = sample.image.size(), .name = name, .hash = sample.image.Hash(), .fold = fold};
  if (method.info.reads_primitives) query.primitives = sample.primitives;
  if (method.info.trained && method.info.reads_pixels) {
    // Looking it up spares a run on PIX2PER from decoding images whose scores are in the cache.
    const std::vector<datasets::Pix2perEntry>& known = datasets::Pix2perManifest();
    if (const auto entry =
            std::ranges::find(known, query.hash, &datasets::Pix2perEntry::image_sha256);
        entry != known.end()) {
      query.signature = entry->signature;
    } else {
      ASSIGN_OR_RETURN(request.pixels_, sample.image.Pixels());
      query.signature = SignatureOf(request.pixels_);
    }
  }
  if (!method.stored() || request.cache_.enabled()) {
    ASSIGN_OR_RETURN(request.fingerprint_, method.detector->Fingerprint(query));
  }
  request.key_ = Sha256Of({kVersion[0][1],
                           method.info.name,
                           method.version,
                           method.run,
                           request.fingerprint_,
                           query.hash,
                           {reinterpret_cast<const char*>(query.primitives.data()),
                            query.primitives.size() * sizeof(Primitive)}});
  return request;
}

bool PredictionRequest::TrainedOn() const {
  Query scored = query_;
  scored.fold = query_.fold.value_or(0);
  return method_->info.trained &&
         absl::IsOutOfRange(method_->detector->Fingerprint(scored).status());
}

absl::StatusOr<TimedPrediction> PredictionRequest::Run() const {
  if (method_->stored()) return Detect();
  pb::CachedPrediction packed;
  if (const auto cached = cache_.Get(key_); !cached || !packed.ParseFromString(*cached)) {
    ASSIGN_OR_RETURN(TimedPrediction timed, Detect());
    Prediction& prediction = timed.prediction;
    SortByScore(prediction);
    prediction.axes.resize(std::min<size_t>(prediction.axes.size(), method_->max_results));
    prediction.centres.resize(std::min<size_t>(prediction.centres.size(), method_->max_results));
    packed = Pack(timed);
    if (cache_.enabled()) cache_.Put(key_, packed.SerializeAsString());
  }
  return Unpack(std::move(packed), query_.size);
}

absl::StatusOr<TimedPrediction> PredictionRequest::Detect() const {
  Query query = query_;
  if (method_->info.reads_pixels) {
    ASSIGN_OR_RETURN(query.pixels, pixels_.empty() ? image_->Pixels() : pixels_);
  }
  TimedPrediction timed;
  absl::Status status = CatchExceptions([&]() -> absl::Status {
    const auto clock = method_->clock != nullptr ? method_->clock : ThreadCpuSeconds;
    const double start = clock();
    ASSIGN_OR_RETURN(timed.prediction, method_->detector->Detect(query));
    timed.cpu_seconds = clock() - start;
    return method_->stored() ? absl::OkStatus() : CheckMaps(timed.prediction, query.size);
  });
  if (status.ok()) return timed;
  if (method_->stored()) return status;
  return absl::Status(status.code(), absl::StrCat(method_->info.name, " on '", query.name,
                                                  "': ", status.message()));
}

absl::StatusOr<TimedPrediction> Predict(const Method& method, const datasets::Item& item,
                                        const datasets::Sample& sample, const Cache& cache) {
  ASSIGN_OR_RETURN(const PredictionRequest request,
                   PredictionRequest::Make(method, item.name, item.fold, sample, cache));
  return request.Run();
}

std::string PredictionHash(const Prediction& prediction) {
  return Sha256(Pack({prediction}).SerializeAsString());
}

double ThreadCpuSeconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return time.tv_sec + 1e-9 * time.tv_nsec;
}

void AddListsFromMaps(Prediction& prediction, int max_results) {
  if (prediction.axes.empty() && !prediction.axes_complete)
    prediction.axes = MapToSegments(prediction.map, max_results);
  if (!prediction.centres.empty()) return;
  prediction.centres = CentresOf(prediction);
  prediction.centres.resize(std::min<size_t>(prediction.centres.size(), max_results));
}

}  // namespace symbench::runner
