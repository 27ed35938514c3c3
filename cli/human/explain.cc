// symbench explain

#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "cli/command.h"
#include "cli/own_detector.h"
#include "core/band.h"
#include "core/status_macros.h"
#include "human_studies/detected_axis.h"
#include "human_studies/semantic/element_files.h"
#include "human_studies/semantic/explanation.h"
#include "io/file.h"
#include "io/geometry_columns.h"

namespace symbench {
namespace {

namespace fs = std::filesystem;

constexpr int kDrawingSidePx = 1600;

struct Flags {
  std::string image{};
  std::string axis = "centre";
  std::string detector{};
  std::optional<std::string> query{};
  std::string elements{};
  std::string keypoints{};
  std::string out{};
  PrologOptions prolog{};
  SemanticOptions semantic{};
};

absl::StatusOr<Segment> ChooseAxis(const Flags& flags, const Picture& picture, const Cache& cache) {
  if (flags.axis == "centre") return CentreLine(picture.size());
  if (flags.axis == "detected") {
    ASSIGN_OR_RETURN(const Candidate detector, MakeCandidate(ReadyDetector(flags.detector), {}));
    ASSIGN_OR_RETURN(const std::optional<Segment> axis,
                     DetectedAxis(detector, flags.image, std::nullopt, {picture}, cache));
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

absl::StatusOr<GivenElements> ReadGiven(const Flags& flags, const WordNet& wordnet) {
  GivenElements given;
  if (!flags.elements.empty()) {
    ASSIGN_OR_RETURN(given.elements, ReadElements(flags.elements, wordnet));
  }
  if (!flags.keypoints.empty()) {
    ASSIGN_OR_RETURN(const auto people,
                     ReadKeypoints(flags.keypoints, {fs::path(flags.image).stem()}));
    given.people = people[0];
  }
  return given;
}

absl::Status Explain(const Flags& flags, const Shared& shared) {
  ASSIGN_OR_RETURN(Picture picture, Picture::Read(flags.image));
  RETURN_IF_ERROR(picture.KeepPixels());
  ASSIGN_OR_RETURN(const std::unique_ptr<Prolog> prolog, Prolog::Start(flags.prolog));
  ASSIGN_OR_RETURN(const auto model, SemanticModel::Open(flags.semantic, shared.work.cache));
  ASSIGN_OR_RETURN(const GivenElements given, ReadGiven(flags, model->wordnet()));
  ASSIGN_OR_RETURN(const Segment axis, ChooseAxis(flags, picture, shared.work.cache));
  ASSIGN_OR_RETURN(const View view, View::Make(picture, axis));
  ASSIGN_OR_RETURN(const Description description,
                   DescribePicture(*model, picture, view, given, shared.work.jobs));
  for (const std::string& omission : description.omissions)
    std::cerr << "symbench: " << omission << "\n";
  RETURN_IF_ERROR(prolog->Tell(description.facts));

  if (flags.query) {
    ASSIGN_OR_RETURN(const std::vector<Solution> solutions, prolog->Solve(*flags.query));
    for (const Solution& solution : solutions) std::cout << ToText(solution) << "\n";
    if (flags.out.empty()) return absl::OkStatus();
  }
  const std::string stem =
      fs::path(flags.out.empty() ? "explained" : flags.out) / fs::path(flags.image).filename();
  ASSIGN_OR_RETURN(const cv::Mat drawing, DrawExplanation(*prolog, picture, view, kDrawingSidePx));
  RETURN_IF_ERROR(WriteImage(stem + ".explained.jpg", drawing));
  RETURN_IF_ERROR(WriteFile(stem + ".facts.pl", description.facts));
  if (flags.query) return absl::OkStatus();
  ASSIGN_OR_RETURN(const std::string words, ExplainInWords(*prolog));
  std::cout << "Axis: " << SegmentCells(axis) << "\n"
            << words << "Drawing: " << stem << ".explained.jpg\n";
  return absl::OkStatus();
}

}  // namespace

Action DeclareExplain(CLI::App& command) {
  auto flags = std::make_shared<Flags>();
  command.add_option("image", flags->image, "A picture")->required();
  command.add_option("--axis", flags->axis, "centre, detected or X1,Y1,X2,Y2")
      ->capture_default_str();
  command.add_option("--detector", flags->detector,
                     "What finds the detected axis; by default as for detect");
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
      .add_option("--most-divergence", flags->semantic.most_divergence,
                  "Elements that diverge by more are not compared")
      ->check(CLI::Range(0.0, 1.0))
      ->capture_default_str();
  command.add_option("--out", flags->out,
                     "The folder for the drawing and the facts; explained unless there is a query");
  return [flags](const Shared& shared) { return Explain(*flags, shared); };
}

}  // namespace symbench
