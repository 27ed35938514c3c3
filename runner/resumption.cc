#include "runner/resumption.h"

#include <atomic>
#include "absl/strings/str_cat.h"
#include "core/hash.h"
#include "core/status_macros.h"
#include "io/image.h"
#include "platform/file.h"
#include "runner/cache_entry.pb.h"
#include "runner/predict.h"

namespace symbench::runner {
namespace {

constexpr int kQuestionsKept = 2;

std::string QuestionKey(const std::string& run, int number) {
  return Sha256Of({"question", run, absl::StrCat(number)});
}

// Keeps the first question of a run, and if the program found nothing there, the first where it
// did.
class QuestionKeeper : public Detector {
 public:
  QuestionKeeper(std::shared_ptr<const Detector> program, std::string run, Cache cache)
      : program_(std::move(program)), run_(std::move(run)), cache_(std::move(cache)) {}

  absl::StatusOr<Prediction> Detect(const Query& query) const override {
    ASSIGN_OR_RETURN(Prediction prediction, program_->Detect(query));
    if (kept_ >= kQuestionsKept) return prediction;
    pb::CachedQuestion question;
    question.set_answer_hash(PredictionHash(prediction));
    const bool nothing = question.answer_hash() == PredictionHash({});
    if (nothing && kept_ > 0) return prediction;
    const std::string key = QuestionKey(run_, nothing ? 0 : 1);
    kept_ = nothing ? 1 : kQuestionsKept;
    if (cache_.Has(key)) return prediction;
    question.set_png(io::EncodeImage(query.pixels, ".png"));
    question.set_name(query.name);
    if (query.fold) question.set_fold(*query.fold);
    cache_.Put(key, question.SerializeAsString());
    return prediction;
  }

  absl::StatusOr<std::string> Fingerprint(const Query& query) const override {
    return program_->Fingerprint(query);
  }

 private:
  std::shared_ptr<const Detector> program_;
  std::string run_;
  Cache cache_;
  mutable std::atomic<int> kept_ = 0;
};

absl::StatusOr<bool> AnswersAsBefore(const Detector& program, const std::string& run,
                                     const Cache& cache) {
  for (int number = 0; number < kQuestionsKept; ++number) {
    pb::CachedQuestion question;
    if (const auto kept = cache.Get(QuestionKey(run, number));
        !kept || !question.ParseFromString(*kept))
      continue;
    ASSIGN_OR_RETURN(const cv::Mat pixels, io::DecodeImage(question.png(), question.name()));
    Query query = {.pixels = pixels, .size = pixels.size(), .name = question.name()};
    if (question.has_fold()) query.fold = question.fold();
    ASSIGN_OR_RETURN(const Prediction prediction, program.Detect(query));
    if (PredictionHash(prediction) != question.answer_hash()) return false;
  }
  return true;
}

}  // namespace

Method Resumable(Method method, std::string_view scope, const Cache& cache, Recheck recheck) {
  if (!cache.enabled() || (method.reuse != Reuse::kWithinRun && method.reuse != Reuse::kDeclared))
    return method;
  // This entry names the present run. A run's name is never used again, so its answers go unused.
  const std::string key = Sha256Of({"run", method.version, scope});
  const auto begin_next = [key, cache] {
    std::string run = Sha256Of({key, platform::TemporaryBeside("").string()});
    cache.Put(key, run);
    return run;
  };
  method.run = cache.Get(key).value_or(key);
  if (recheck != Recheck::kNever && !AnswersAsBefore(*method.detector, method.run, cache)
                                         .value_or(recheck == Recheck::kIfItRuns)) {
    method.run = begin_next();
  }
  if (method.reuse == Reuse::kWithinRun) method.end_run = begin_next;
  method.reuse = Reuse::kAlways;
  method.detector = std::make_shared<QuestionKeeper>(method.detector, method.run, cache);
  return method;
}

}  // namespace symbench::runner
