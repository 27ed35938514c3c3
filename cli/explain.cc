// symbench explain

#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "api/detect.h"
#include "cli/command.h"
#include "core/band.h"
#include "core/status_macros.h"
#include "human_studies/detected_axis.h"
#include "human_studies/semantic/element_files.h"
#include "human_studies/semantic/explanation.h"
#include "io/geometry_columns.h"
#include "platform/file.h"
#include "platform/output_folder.h"

namespace symbench::cli {
namespace {

namespace fs = std::filesystem;

constexpr int kDrawingSidePx = 1600;
constexpr char kDrawingEnding[] = ".explained.jpg";
constexpr char kFactsEnding[] = ".facts.pl";

struct ExplainFlags {
  std::string image{};
  std::string axis = "centre";
  std::string detector{};
  std::optional<std::string> query{};
  std::string elements{};
  std::string keypoints{};
  std::string out{};
  human_studies::semantic::PrologOptions prolog{};
  human_studies::semantic::SemanticOptions semantic{};
};

absl::StatusOr<Segment> ChooseAxis(const ExplainFlags& flags, const io::Image& image,
                                   const Shared& shared) {
  if (flags.axis == "centre") return human_studies::semantic::CentreLine(image.size());
  if (flags.axis == "detected") {
    ASSIGN_OR_RETURN(const runner::Method detector, api::OpenDetector(flags.detector, {}, shared));
    ASSIGN_OR_RETURN(const std::optional<Segment> axis,
                     human_studies::DetectedAxis(detector, flags.image, std::nullopt, {image},
                                                 shared.work.cache));
    if (!axis) return absl::NotFoundError(detector.info.name + " finds no axis in " + flags.image);
    return *axis;
  }
  std::vector<double> v;
  bool numbers = true;
  for (const std::string_view cell : absl::StrSplit(flags.axis, ',')) {
    numbers &= absl::SimpleAtod(cell, &v.emplace_back()) && std::abs(v.back()) <= kMaxCoordinatePx;
  }
  if (numbers && v.size() == 4) return Segment{{v[0], v[1]}, {v[2], v[3]}};
  return absl::InvalidArgumentError("--axis is '" + flags.axis +
                                    "'; expected centre, detected or X1,Y1,X2,Y2");
}

absl::StatusOr<human_studies::semantic::GivenElements> ReadGiven(
    const ExplainFlags& flags, const human_studies::semantic::WordNet& wordnet) {
  human_studies::semantic::GivenElements given;
  if (!flags.elements.empty()) {
    ASSIGN_OR_RETURN(given.elements,
                     human_studies::semantic::ReadElements(flags.elements, wordnet));
  }
  if (!flags.keypoints.empty()) {
    ASSIGN_OR_RETURN(const auto people, human_studies::semantic::ReadKeypoints(
                                            flags.keypoints, {fs::path(flags.image).stem()}));
    given.people = people[0];
  }
  return given;
}

// They come in pairs.
std::vector<fs::path> RecogniseExplanations(const fs::path& folder) {
  std::vector<fs::path> names;
  for (const fs::path& file : platform::ListFolder(folder).value_or(std::vector<fs::path>())) {
    const std::string stem = file.stem().stem();
    if (file.filename() == stem + kDrawingEnding && fs::exists(folder / (stem + kFactsEnding)))
      names.insert(names.end(), {file.filename(), stem + kFactsEnding});
  }
  return names;
}

absl::Status Explain(const ExplainFlags& flags, const Shared& shared) {
  ASSIGN_OR_RETURN(io::Image image, io::Image::Read(flags.image));
  RETURN_IF_ERROR(image.KeepPixels());
  ASSIGN_OR_RETURN(const std::unique_ptr<human_studies::semantic::Prolog> prolog,
                   human_studies::semantic::Prolog::Start(flags.prolog));
  ASSIGN_OR_RETURN(const auto model,
                   human_studies::semantic::SemanticModel::Open(flags.semantic, shared.work.cache));
  ASSIGN_OR_RETURN(const human_studies::semantic::GivenElements given,
                   ReadGiven(flags, model->wordnet()));
  ASSIGN_OR_RETURN(const Segment axis, ChooseAxis(flags, image, shared));
  ASSIGN_OR_RETURN(const human_studies::semantic::View view,
                   human_studies::semantic::View::Make(image, axis));
  ASSIGN_OR_RETURN(
      const human_studies::semantic::Description description,
      human_studies::semantic::DescribeImage(*model, image, view, given, shared.work.jobs));
  for (const std::string& omission : description.omissions)
    std::cerr << "symbench: " << omission << "\n";
  RETURN_IF_ERROR(prolog->Tell(description.facts));

  if (flags.query) {
    ASSIGN_OR_RETURN(const std::vector<human_studies::semantic::Solution> solutions,
                     prolog->Solve(*flags.query));
    for (const human_studies::semantic::Solution& solution : solutions)
      std::cout << human_studies::semantic::ToText(solution) << "\n";
    if (flags.out.empty()) return absl::OkStatus();
  }
  const fs::path out = flags.out.empty() ? "explained" : flags.out;
  const std::string stem = fs::path(flags.image).filename();
  ASSIGN_OR_RETURN(const cv::Mat drawing,
                   human_studies::semantic::DrawExplanation(*prolog, image, view, kDrawingSidePx));
  std::vector<fs::path> inputs(flags.prolog.rules.begin(), flags.prolog.rules.end());
  inputs.emplace_back(flags.image);
  RETURN_IF_ERROR(platform::OutputFolder(out, {"explanation", RecogniseExplanations}, inputs)
                      .Write({{stem + kDrawingEnding, io::EncodeImage(drawing, ".jpg")},
                              {stem + kFactsEnding, description.facts}}));
  if (flags.query) return absl::OkStatus();
  ASSIGN_OR_RETURN(const std::string words, human_studies::semantic::ExplainInWords(*prolog));
  std::cout << "Axis: " << io::SegmentCells(axis) << "\n"
            << words << "Drawing: " << (out / stem).string() << kDrawingEnding << "\n";
  return absl::OkStatus();
}

}  // namespace

Action DeclareExplain(CLI::App& command) {
  auto flags = std::make_shared<ExplainFlags>();
  command.add_option("image", flags->image, "An image")->required();
  command.add_option("--axis", flags->axis, "centre, detected or X1,Y1,X2,Y2")
      ->capture_default_str();
  command.add_option("--detector", flags->detector, "What finds the detected axis, as for detect");
  command.add_option("--query", flags->query, "A Prolog goal, whose solutions alone are printed");
  command.add_option("--rules", flags->prolog.rules, "A Prolog file of your own")
      ->allow_extra_args(false);
  command
      .add_option("--time-limit", flags->prolog.time_limit_s,
                  "Seconds for a query or a file of rules")
      ->check(CLI::Range(0.01, 1e6))
      ->capture_default_str();
  command.add_option("--elements", flags->elements,
                     "A CSV file of patches and objects, in place of finding them");
  command.add_option("--keypoints", flags->keypoints,
                     "A COCO keypoint file with the people's poses");
  command
      .add_option("--most-divergence", flags->semantic.max_divergence,
                  "Elements that diverge by more are not compared")
      ->check(CLI::Range(0.0, 1.0))
      ->capture_default_str();
  command.add_option("--out", flags->out,
                     "The folder for the drawing and the facts; explained unless there is a query");
  return [flags](const Shared& shared) { return Explain(*flags, shared); };
}

}  // namespace symbench::cli
