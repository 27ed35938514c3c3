// audit, consensus, explain and ratings, as a user with no pretrained model runs them.

#include <cstdlib>
#include <opencv2/imgproc.hpp>

#include "absl/strings/str_format.h"
#include "cli/program.h"
#include "core/status_matchers.h"
#include "io/image.h"

namespace symbench::cli {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class HumanCommandsTest : public ProgramTest {
 protected:
  // Ten images of noise, each more symmetric than the last and rated so. Four people draw the
  // axis of each, and the last of them a stray box too.
  HumanCommandsTest() {
    setenv("HF_HUB_CACHE", (folder / "no models").c_str(), 1);
    std::string ratings = "image,rater,rating\n";
    std::string boxes = "image,rater,centerX,centerY,width_box,height_box,axis,rotation\n";
    std::string axes = "image,x1,y1,x2,y2,score\n";
    cv::RNG random(1);
    for (int i = 0; i < 10; ++i) {
      cv::Mat1b noise(64, 64);
      random.fill(noise, cv::RNG::UNIFORM, 0, 256);
      cv::Mat mirrored;
      cv::flip(noise, mirrored, 1);
      const std::string name = absl::StrFormat("<b>%d", i);
      folder.Write("study/images/" + name + ".png",
                   io::EncodeImage(noise * (1 - i / 20.0) + mirrored * (i / 20.0), ".png"));
      for (int rater = 0; rater < 4; ++rater) {
        absl::StrAppendFormat(&ratings, "%s,=%d,%d\n", name, rater, i + rater);
        absl::StrAppendFormat(&boxes, "%s,=%d,32,32,40,50,vertical_axis,0\n", name, rater);
      }
      boxes += name + ",=3,10,10,8,8,horizontal_axis,0\n";
      absl::StrAppendFormat(&axes, "%s,5,32,59,32,%d\n", name, i + 1);
    }
    folder.Write("study/ratings.csv", ratings);
    folder.Write("study/boxes.csv", boxes);
    folder.Write("level/axes.csv", axes);
  }
};

TEST_F(HumanCommandsTest, AuditSaysInWordsHowAFolderDiffersFromPeople) {
  const Outcome outcome = Symbench("audit --dataset study level --out report");
  ASSERT_EQ(outcome.status, 0) << outcome.errors;
  EXPECT_THAT(outcome.out,
              AllOf(HasSubstr("level finds 0\u00A0%"), HasSubstr("fewer vertical axes"),
                    HasSubstr("more horizontal axes"),
                    HasSubstr("closely (rank correlation 1.00, of a possible 1.00)")));
  EXPECT_THAT(File("report/index.html"),
              AllOf(HasSubstr("what people see and it misses"), HasSubstr("&lt;b&gt;0")));
  EXPECT_THAT(Symbench("audit --dataset study lou").errors, HasSubstr("loy"));
}

TEST_F(HumanCommandsTest, ConsensusWritesADataSetAndScoresEachPerson) {
  const Outcome outcome = Symbench("consensus --dataset study --out agreed");
  EXPECT_THAT(outcome.out,
              HasSubstr("50 boxes by 4 people on 10 images gave 10 axes; 10 boxes are outliers"));
  EXPECT_THAT(File("agreed/axes.csv"), HasSubstr("<b>0,32,7,32,57,4,40\n"));
  EXPECT_THAT(File("agreed/raters.csv"),
              AllOf(HasSubstr("'=0,10,10,1,1,1\n"), HasSubstr("'=3,20,10,0.")));
  EXPECT_EQ(Symbench("consensus --dataset study --out agreed --radius 0.1").status, 0);
  EXPECT_THAT(Symbench("consensus --dataset study --out level").errors, HasSubstr("would be lost"));
  EXPECT_THAT(Symbench("ratings --dataset agreed").out, HasSubstr("Predicting the votes"));
}

TEST_F(HumanCommandsTest, RatingsSaysWhichAxisAndWhichScaleItTook) {
  EXPECT_THAT(Symbench("ratings --dataset study --scale 0,20").out,
              AllOf(HasSubstr("the best axis of wavelet_sym"),
                    HasSubstr("scale of the ratings is 0 to 20, as stated")));
  EXPECT_THAT(Symbench("ratings --dataset study --axis centre").out,
              HasSubstr("vertical centre line"));
}

TEST_F(HumanCommandsTest, RatingsDropsTheFeatureSetsOfMissingModelsVisibly) {
  const Outcome outcome = Symbench("ratings --dataset study level --axis centre");
  ASSERT_EQ(outcome.status, 0) << outcome.errors;
  EXPECT_THAT(
      outcome.out,
      AllOf(HasSubstr("not run"), HasSubstr("./symbench fetch timm/resnet18.a1_in1k"),
            HasSubstr("Noise ceiling"),
            testing::ContainsRegex("The best model is: [^\n]*ridge. Its correlation is 0\\.9")));
  folder.Write("study/ratings.csv", "image,rater,rating\n<b>1,a,quite\n");
  EXPECT_THAT(Symbench("ratings --dataset study").errors,
              HasSubstr("ratings.csv, line 2: rating is 'quite'"));
}

TEST_F(HumanCommandsTest, ExplainPrintsSolutionsAloneOrElseDraws) {
  const std::string explain = "explain 'study/images/<b>0.png' ";
  EXPECT_THAT(Symbench(explain).errors, HasSubstr("./symbench fetch facebook/detr-resnet-50"));
  folder.Write("e.csv",
               "kind,class,x,y,width,height\nobject,dog,11.5,30,10,10\nobject,cat,51.5,30,10,"
               "10\nobject,oak,5,9,8,16\n");
  EXPECT_EQ(Symbench(explain + "--elements e.csv --query 'symmetrical_objects(S)'").out,
            "S = [dog_1, cat_1]\n");
  const Outcome none =
      Symbench(explain + "--elements e.csv --axis 20,0,20,9 --query 'symmetrical_objects(S)'");
  EXPECT_EQ(none.status, 0);
  EXPECT_EQ(none.out, "");
  EXPECT_FALSE(std::filesystem::exists(folder / "explained"));
  EXPECT_THAT(Symbench(explain + "--elements e.csv").out, HasSubstr("Breaks: oak_1, on the left"));
  EXPECT_OK(io::Image::Read(folder / "explained/<b>0.png.explained.jpg"));
  EXPECT_THAT(Symbench(explain + "--axis 1,2,3").errors, HasSubstr("X1,Y1,X2,Y2"));
}

}  // namespace
}  // namespace symbench::cli
