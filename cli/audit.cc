// symbench audit

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/own/audit_tables.h"
#include "cli/study_report.h"
#include "core/status_macros.h"

namespace symbench::cli {
namespace {

struct AuditFlags {
  std::vector<std::string> detectors{};
  std::string dataset{};
  std::string out = "audit";
  std::optional<datasets::RatingScale> scale{};
};

absl::Status AuditStudy(const AuditFlags& flags, const Shared& shared) {
  ASSIGN_OR_RETURN(const human_studies::Study study,
                   human_studies::OpenStudy(flags.dataset, shared.data_folder, flags.scale));
  const datasets::DatasetInfo& info = study.dataset->info();
  if (!info.labels_axes && study.ratings.empty()) {
    return absl::InvalidArgumentError(flags.dataset + " has no axes.csv, boxes.csv or ratings.csv");
  }
  ASSIGN_OR_RETURN(const std::vector<runner::Method> methods,
                   OpenAudited(flags.detectors, study, shared.work));
  const benchmark::Experiment heading{
      .name = "audit",
      .title = "How it differs from people",
      .summary = absl::StrCat(
          "On the ", study.dataset->size(), " images of ", info.name,
          ". A difference is put into words only where its 95 % interval excludes 0.")};
  return ReportOnStudy(
      heading, study, methods, flags.out, shared, [&](benchmark::Context& context) -> absl::Status {
        const int galleries = static_cast<int>(methods.size());
        if (info.labels_axes) {
          ASSIGN_OR_RETURN(const auto audits, AuditWithBlind(context, methods, study.dataset));
          RETURN_IF_ERROR(benchmark::AddAxisAudit(context, study, audits, galleries));
        }
        if (study.ratings.empty()) return absl::OkStatus();
        ASSIGN_OR_RETURN(const auto audits,
                         AuditWithBlind(context, methods, human_studies::RatedImages(study)));
        return benchmark::AddRatingAudit(context, study, audits, galleries);
      });
}

}  // namespace

Action DeclareAudit(CLI::App& command) {
  auto flags = std::make_shared<AuditFlags>();
  command
      .add_option("detector", flags->detectors,
                  "A built-in detector, a predictions folder or a program")
      ->required();
  command.add_option("--dataset", flags->dataset, "A data set with votes, boxes or ratings")
      ->required();
  command.add_option("--out", flags->out, "The folder to write")->capture_default_str();
  AddScaleFlag(command, flags->scale);
  return [flags](const Shared& shared) { return AuditStudy(*flags, shared); };
}

}  // namespace symbench::cli
