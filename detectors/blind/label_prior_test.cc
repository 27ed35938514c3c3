#include "detectors/blind/label_prior.h"

#include "core/status_matchers.h"
#include "datasets/dataset.h"

namespace symbench::detectors::blind {
namespace {

cv::Size Canvas() { return {128, 128}; }

// Fold 0 has its axis at `odd_x`, and the other folds at x = 30.
class Labels : public datasets::Dataset {
 public:
  explicit Labels(double odd_x)
      : datasets::Dataset({.items = datasets::NumberedItems("i", 10)}), odd_x_(odd_x) {}

  absl::StatusOr<datasets::Sample> Load(int index) const override {
    const double x = info().items[index].fold == 0 ? odd_x_ : 30;
    return datasets::Sample{io::Image(cv::Mat1b::zeros(Canvas())),
                            {.size = Canvas(), .axes = {{{{x, 10}, {x, 100}}}}}};
  }

 private:
  double odd_x_;
};

std::unique_ptr<Detector> Prior(double odd_x) {
  return *LabelPriorEntry().make({.dataset = std::make_shared<Labels>(odd_x)});
}

TEST(LabelPrior, LearnsFromTheOtherFoldsAlone) {
  ASSERT_OK_AND_ASSIGN(const Prediction prediction,
                       Prior(90)->Detect({.size = Canvas(), .fold = 0}));
  EXPECT_EQ(prediction.map(50, 30), 1);
  EXPECT_EQ(prediction.map(50, 90), 0);
}

TEST(LabelPrior, ItsFingerprintFollowsTheLabelsThatItUses) {
  EXPECT_EQ(Prior(90)->Fingerprint({.fold = 0}), Prior(91)->Fingerprint({.fold = 0}));
  EXPECT_NE(Prior(90)->Fingerprint({.fold = 1}), Prior(91)->Fingerprint({.fold = 1}));
}

}  // namespace
}  // namespace symbench::detectors::blind
