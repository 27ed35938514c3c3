#include "detectors/mirror_match/validation.h"

#include <algorithm>
#include <numeric>

#include "core/statistics.h"
#include "core/status_macros.h"
#include "metrics/calibrated_wf1.h"
#include "metrics/competition/match_rules.h"
#include "metrics/heatmap/heatmap_f1.h"

namespace symbench::mirror_match {
namespace {

bool IsRight(const Segment& segment, const Truth& truth) {
  return std::ranges::any_of(truth.axes, [&](const TrueAxis& axis) {
    return Match(kCvpr2013Segment, segment, axis.segment, truth.size).has_value();
  });
}

absl::StatusOr<double> Score(const Metric& metric, const std::vector<Prediction>& predictions,
                             const std::vector<Truth>& truths) {
  std::vector<ImageTally> tallies(predictions.size());
  for (size_t i = 0; i < tallies.size(); ++i) {
    ASSIGN_OR_RETURN(tallies[i].values, metric.Tally(predictions[i], truths[i]));
  }
  const Measure measure = metric.Summarise(tallies).measures.back();
  std::vector<int> all(tallies.size());
  std::iota(all.begin(), all.end(), 0);
  return measure.pooled ? measure.pooled(all) : Mean(measure.per_image);
}

std::vector<const Lesson*> LessonsOf(const Syllabus& syllabus, const std::vector<int>& pictures) {
  std::vector<const Lesson*> lessons;
  for (const int index : pictures) {
    const PictureLessons& picture = syllabus.pictures.at(index);
    lessons.insert(lessons.end(), {&picture.as_labelled, &picture.disc});
  }
  for (size_t i = 0; i < syllabus.scenes.size(); i += kScenesPerValidation)
    lessons.push_back(&syllabus.scenes[i]);
  return lessons;
}

}  // namespace

absl::StatusOr<double> QuickWf1(const Head& head, const Design& design, const Syllabus& syllabus,
                                const std::vector<int>& pictures) {
  std::vector<Prediction> predictions;
  std::vector<Truth> truths;
  for (const int index : pictures) {
    const Lesson& lesson = syllabus.pictures.at(index).as_labelled;
    ASSIGN_OR_RETURN(const Reading reading, Read(LookOf(lesson), head, design));
    predictions.push_back(Predict(reading, {}, design));
    truths.push_back(lesson.truth);
  }
  return Score(*MakeWf1(), predictions, truths);
}

absl::StatusOr<Validation> Validate(const Head& head, const Design& design,
                                    const Syllabus& syllabus, const std::vector<int>& pictures) {
  const std::vector<const Lesson*> lessons = LessonsOf(syllabus, pictures);
  std::vector<Reading> readings;
  std::vector<JudgedRidge> judged;
  for (const Lesson* lesson : lessons) {
    ASSIGN_OR_RETURN(readings.emplace_back(), Read(LookOf(*lesson), head, design));
    for (const Ridge& ridge : readings.back().ridges)
      judged.push_back({ridge, IsRight(ridge.segment, lesson->truth)});
  }
  Validation validation = {.confidence = Confidence::Fit(judged)};

  std::vector<Prediction> predictions;
  std::vector<Truth> truths;
  std::map<std::string, std::vector<double>> outcomes;
  for (size_t i = 0; i < lessons.size(); ++i) {
    const Truth& truth = lessons[i]->truth;
    const Origin origin = lessons[i]->origin;
    const Prediction prediction = Predict(readings[i], validation.confidence, design);
    if (!truth.axes.empty()) {
      const char* name = origin == Origin::kAsLabelled ? "top_axis"
                         : origin == Origin::kTurned   ? "top_axis_turned"
                                                       : "top_axis_scenes";
      outcomes[name].push_back(!prediction.axes.empty() &&
                               IsRight(prediction.axes[0].segment, truth));
    } else if (origin == Origin::kGenerated) {
      outcomes["no_axis_scenes"].push_back(prediction.axes.empty());
    }
    if (origin != Origin::kAsLabelled) continue;
    predictions.push_back(prediction);
    truths.push_back(truth);
  }
  for (const auto& [name, values] : outcomes) validation.scores[name] = Mean(values);
  ASSIGN_OR_RETURN(validation.calibration, FitCalibration(predictions, truths));
  for (Prediction& prediction : predictions) prediction.calibration = validation.calibration;
  ASSIGN_OR_RETURN(validation.scores["wf1"], Score(*MakeWf1(), predictions, truths));
  ASSIGN_OR_RETURN(validation.scores["wf1_segments"],
                   Score(*MakeSegmentWf1(), predictions, truths));
  ASSIGN_OR_RETURN(validation.scores["dilation_f1"], Score(*MakeDilationF1(), predictions, truths));
  return validation;
}

}  // namespace symbench::mirror_match
