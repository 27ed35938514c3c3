#include "reports/html.h"

#include <algorithm>
#include <inja/inja.hpp>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "reports/finding_text.h"
#include "reports/table_text.h"
#include "reports/templates.h"

namespace symbench::reports {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_ONLY_SERIALIZE(CellText, value, interval, n, published, verdict,
                                                  footnote)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_ONLY_SERIALIZE(RowText, label, kind, footnote, n, cells)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_ONLY_SERIALIZE(TableText, rows, footnotes, has_n)

namespace {

using Json = nlohmann::json;

template <typename Items, typename View>
Json Each(const Items& items, const View& view) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(view(item));
  return list;
}

template <typename Items>
Json Texts(const Items& items) {
  return Each(items, [](const std::string& text) { return text; });
}

Json SettingView(const pb::Setting& setting) {
  return {{"name", setting.name()}, {"value", setting.value()}};
}

Json GalleryView(const pb::Gallery& gallery) {
  return {{"title", gallery.title()},
          {"caption", gallery.caption()},
          {"legend", Each(gallery.legend(),
                          [](const pb::Gallery::Key& key) -> Json {
                            return {{"label", key.label()},
                                    {"colour", absl::StrFormat("#%06x", key.rgb())}};
                          })},
          {"pictures", Each(gallery.pictures(), [](const pb::Gallery::Picture& image) -> Json {
             return {{"caption", image.caption()}, {"jpeg", absl::Base64Escape(image.jpeg())}};
           })}};
}

Json EvaluationView(const pb::Evaluation& evaluation) {
  return {
      {"detector", evaluation.detector()}, {"version", evaluation.detector_version().substr(0, 16)},
      {"dataset", evaluation.dataset()},   {"data", evaluation.data_sha256().substr(0, 16)},
      {"n", evaluation.images_size()},     {"notes", Texts(evaluation.notes())}};
}

Json FindingView(const pb::Finding& finding) {
  return {{"statement", finding.statement()},
          {"outcome", OutcomeName(finding.outcome())},
          {"evidence", EvidenceText(finding)}};
}

Json VerdictCounts(const pb::Experiment& experiment) {
  return Each(CountVerdicts(experiment), [](const auto& count) -> Json {
    return {{"verdict", VerdictName(count.first)}, {"count", count.second}};
  });
}

Json ExperimentView(const pb::Experiment& experiment,
                    const std::map<std::string, std::string>& svgs) {
  const auto table_view = [&](const pb::Table& table) {
    Json view = FormatTable(table);
    view.update({{"title", table.title()},
                 {"caption", table.caption()},
                 {"row_heading", table.row_heading()},
                 {"columns", Texts(table.columns())},
                 {"stem", FileStem(experiment, table.name())}});
    return view;
  };
  const auto figure_view = [&](const pb::Figure& figure) -> Json {
    const std::string stem = FileStem(experiment, figure.name());
    return {{"title", figure.title()},
            {"caption", figure.caption()},
            {"stem", stem},
            {"svg", absl::Base64Escape(svgs.at(stem))}};
  };
  const auto claim_view = [](const pb::Claim& claim) -> Json {
    return {
        {"statement", claim.statement()}, {"holds", claim.holds()}, {"evidence", claim.evidence()}};
  };
  return {{"name", experiment.name()},
          {"title", experiment.title()},
          {"summary", experiment.summary()},
          {"citation", experiment.citation()},
          {"not_run", experiment.not_run()},
          {"enable_command", experiment.enable_command()},
          {"verdicts", VerdictCounts(experiment)},
          {"findings", Each(experiment.findings(), FindingView)},
          {"claims_held", std::ranges::count_if(experiment.claims(), &pb::Claim::holds)},
          {"claims", Each(experiment.claims(), claim_view)},
          {"tables", Each(experiment.tables(), table_view)},
          {"figures", Each(experiment.figures(), figure_view)},
          {"galleries", Each(experiment.galleries(), GalleryView)},
          {"evaluations", Each(experiment.evaluations(), EvaluationView)},
          {"notes", Texts(experiment.notes())}};
}

// A comparison of a user's own has none.
bool HasVerdicts(const pb::Experiment& experiment) {
  return !experiment.claims().empty() || !experiment.not_run().empty() ||
         !experiment.citation().empty();
}

Json TimingView(const pb::Timing& timing) {
  return {{"experiment", timing.experiment()},
          {"detector", timing.detector()},
          {"dataset", timing.dataset()},
          {"images", timing.images()},
          {"milliseconds", absl::StrFormat("%.1f", 1000 * timing.cpu_seconds())}};
}

}  // namespace

std::string FileStem(const pb::Experiment& experiment, std::string_view name) {
  std::string stem = absl::StrCat(experiment.name(), "_", name);
  std::ranges::replace_if(stem, [](char letter) { return !absl::ascii_isalnum(letter); }, '_');
  return stem;
}

std::string ToHtml(const pb::Result& result, const std::map<std::string, std::string>& svgs) {
  const pb::Provenance& provenance = result.provenance();
  const Json view = {
      {"experiments", Each(result.experiments(),
                           [&](const pb::Experiment& e) { return ExperimentView(e, svgs); })},
      {"has_findings", std::ranges::any_of(result.experiments(), &pb::Experiment::findings_size)},
      {"overview", std::ranges::any_of(result.experiments(), HasVerdicts)},
      {"has_scores", result.format_version() > 0},
      {"timings", Each(result.timings(), TimingView)},
      {"revision", provenance.revision()},
      {"started", provenance.started_utc()},
      {"cpu", provenance.cpu()},
      {"options", Each(provenance.options(), SettingView)},
      {"libraries", Each(provenance.libraries(), SettingView)}};
  inja::Environment environment;
  environment.set_html_autoescape(true);
  environment.include_template("report.css", environment.parse(TemplateFile("report.css")));
  return environment.render(TemplateFile("report.html"), view);
}

}  // namespace symbench::reports
