#include "datasets/competitions/matlab_sets.h"

#include <matio.h>

#include <cmath>

#include "core/status_matchers.h"
#include "platform/scratch_folder.h"

namespace symbench::datasets {
namespace {

using testing::ElementsAre;

// These build matio's values, which the containers and Save then own. Numbers go column by column.
matvar_t* Numbers(size_t rows, std::vector<double> values, const char* name = nullptr) {
  size_t shape[] = {rows, values.size() / rows};
  return Mat_VarCreate(name, MAT_C_DOUBLE, MAT_T_DOUBLE, 2, shape, values.data(), 0);
}

matvar_t* Text(std::string text) {
  size_t shape[] = {1, text.size()};
  return Mat_VarCreate(nullptr, MAT_C_CHAR, MAT_T_UINT8, 2, shape, text.data(), 0);
}

matvar_t* Cells(const char* name, size_t rows, std::vector<matvar_t*> cells) {
  size_t shape[] = {rows, cells.size() / rows};
  return Mat_VarCreate(name, MAT_C_CELL, MAT_T_CELL, 2, shape, static_cast<void*>(cells.data()), 0);
}

matvar_t* Structs(const char* name, std::vector<const char*> fields,
                  const std::vector<matvar_t*>& values) {
  const size_t count = fields.size();
  const size_t shape[] = {values.size() / count, 1};
  fields.push_back(nullptr);
  matvar_t* structs = Mat_VarCreateStruct2(name, 2, shape, fields.data());
  for (size_t i = 0; i < values.size(); ++i) {
    Mat_VarSetStructFieldByIndex(structs, i % count, i / count, values[i]);
  }
  return structs;
}

std::vector<Segment> SegmentsOf(const Dataset& set, int index) {
  const Truth truth = set.Load(index).value().truth;
  std::vector<Segment> segments;
  segments.reserve(truth.axes.size());
  for (const TrueAxis& axis : truth.axes) segments.push_back(axis.segment);
  return segments;
}

class MatlabSets : public testing::Test {
 protected:
  void Save(const std::string& name, const std::vector<matvar_t*>& variables,
            mat_ft version = MAT_FT_MAT5) {
    mat_t* file = Mat_CreateVer(folder_.Write(name, "").c_str(), nullptr, version);
    for (matvar_t* variable : variables) {
      EXPECT_EQ(Mat_VarWrite(file, variable, MAT_COMPRESSION_ZLIB), 0);
      Mat_VarFree(variable);
    }
    Mat_Close(file);
  }

  void AddImage(const std::string& name) {
    folder_.Write(name, io::EncodeImage(cv::Mat1b(60, 80, 128), platform::Extension(name)));
  }

  const platform::ScratchFolder folder_;
};

TEST_F(MatlabSets, APartOfAvaListsWhatIsAbsentAndKeepsItsFolds) {
  Save("GT_AVA/AVA_GT.mat",
       {Cells("new_cell_GT", 2,
              {Text("7.jpg"), Text("8.jpg  "), Numbers(1, {1, 1, 2, 2}),
               Numbers(1, {11, 2, 13, 54})})},
       MAT_FT_MAT73);
  ASSERT_TRUE(IsAva(folder_.path()));
  EXPECT_THAT(OpenAva(folder_.path()), FailsWith("none of its images", "'7'"));
  AddImage("Imgs/8.jpg");
  ASSERT_OK_AND_ASSIGN(const DatasetPtr set, OpenAva(folder_.path()));
  EXPECT_THAT(ItemNames(set->info()), ElementsAre("8"));
  EXPECT_THAT(set->info().absent, ElementsAre("7"));
  EXPECT_EQ(set->info().items[0].fold, 1);
  EXPECT_THAT(SegmentsOf(*set, 0), ElementsAre(Segment{{10, 1}, {12, 53}}));
}

TEST_F(MatlabSets, NyuTellsApartTheNamesThatItsTwoPartsShare) {
  Save("S/I001.mat", {Cells("segments", 1, {Numbers(2, {11, 13, 2, 54})})});
  Save("M/I001.mat", {Cells("segments", 1, {Numbers(2, {1, 2, 3, 4}), Numbers(2, {5, 6, 7, 8})})});
  AddImage("S/I001.png");
  EXPECT_THAT(OpenNyu(folder_.path()), FailsWith("M/I001.mat", "without its image"));
  AddImage("M/I001.png");
  ASSERT_TRUE(IsNyu(folder_.path()));
  ASSERT_OK_AND_ASSIGN(const DatasetPtr set, OpenNyu(folder_.path()));
  EXPECT_THAT(ItemNames(set->info()), ElementsAre("S_I001", "M_I001"));
  EXPECT_EQ(set->info().items[1].subset, "multiple");
  EXPECT_THAT(SegmentsOf(*set, 0), ElementsAre(Segment{{10, 1}, {12, 53}}));
  EXPECT_EQ(SegmentsOf(*set, 1).size(), 2);
}

TEST_F(MatlabSets, ALabelFileOfTheWrongShapeIsNamed) {
  AddImage("S/I001.png");
  Save("S/I001.mat", {Cells("segments", 1, {Numbers(1, {1, 2, 3})})});
  EXPECT_THAT(OpenNyu(folder_.path()), FailsWith("I001.mat", "1x3", "[x1 y1; x2 y2]"));
  Save("S/I001.mat", {Numbers(2, {1, 2, 3, 4}, "segments")});
  EXPECT_THAT(OpenNyu(folder_.path()), FailsWith("I001.mat", "expected cells"));
  Save("S/I001.mat", {Cells("segments", 1, {Numbers(2, {1, 2, 3, NAN})})});
  EXPECT_THAT(OpenNyu(folder_.path()), FailsWith("I001.mat", "nan"));
  Save("S/I001.mat", {Numbers(1, {1}, "other")});
  EXPECT_THAT(OpenNyu(folder_.path()), FailsWith("I001.mat", "'segments'"));
}

TEST_F(MatlabSets, AMatFileCutOffAnywhereIsRefused) {
  AddImage("S/I001.png");
  Save("S/I001.mat", {Cells("segments", 1, {Numbers(2, {11, 13, 2, 54})})});
  ASSERT_OK_AND_ASSIGN(const std::string whole, platform::ReadFile(folder_ / "S/I001.mat"));
  for (size_t size = 0; size < whole.size(); ++size) {
    folder_.Write("S/I001.mat", whole.substr(0, size));
    EXPECT_THAT(OpenNyu(folder_.path()), FailsWith("I001.mat")) << size;
  }
}

TEST_F(MatlabSets, PsuGroupsTestRowsByNameWhateverTheirExtension) {
  Save("reflection_training/multipleGT_training/multipleGT_training.mat",
       {Structs("gt", {"ax", "name"},
                {Numbers(2, {1, 5, 2, 6, 3, 7, 4, 8}), Text("a.jpg "), Numbers(1, {1, 1, 9, 9}),
                 Text("b.jpg")})});
  Save("reflectionTestGt2013.mat",
       {Structs("gtS", {"p", "q"}, {Cells(nullptr, 1, {Text("c.jpg")}), Numbers(1, {1, 2, 3, 4})}),
        Structs("gtM", {"p", "q"},
                {Cells(nullptr, 2, {Text("d.jpg"), Text("d.jpg")}),
                 Numbers(2, {1, 5, 2, 6, 3, 7, 4, 8})})});
  for (const char* name : {"training/multiple_training/a.jpg", "training/multiple_training/b.jpg",
                           "testing/single_testing/c.jpg", "testing/multiple_testing/d.png"}) {
    AddImage(std::string("reflection_") + name);
  }
  ASSERT_TRUE(IsPsu2013(folder_.path()));
  ASSERT_OK_AND_ASSIGN(const DatasetPtr set, OpenPsu2013(folder_.path()));
  EXPECT_THAT(ItemNames(set->info()), ElementsAre("c", "a", "b", "d"));
  EXPECT_EQ(set->info().items[3].subset, "multiple_testing");
  for (const int index : {1, 3}) {
    EXPECT_THAT(SegmentsOf(*set, index),
                ElementsAre(Segment{{0, 1}, {2, 3}}, Segment{{4, 5}, {6, 7}}));
  }
}

TEST_F(MatlabSets, IccvRowsFollowTheImagesNumbersEvenInAPart) {
  const std::string images = "reflection_training/ref_s/";
  AddImage(images + "refs_002.jpg");
  Save(images + "label_refs.mat", {Numbers(2, {1, 5, 2, 6, 3, 7, 4, 8}, "lbl")});
  ASSERT_TRUE(IsIccv2017(folder_.path()));
  ASSERT_OK_AND_ASSIGN(DatasetPtr set, OpenIccv2017(folder_.path()));
  EXPECT_THAT(SegmentsOf(*set, 0), ElementsAre(Segment{{4, 5}, {6, 7}}));

  folder_.Write(images + "label_refs.txt",
                "\xEF\xBB\xBF"
                "1,2,3,4\r\n5.5, 6,7,8\r\n");
  ASSERT_OK_AND_ASSIGN(set, OpenIccv2017(folder_ / images));
  EXPECT_THAT(SegmentsOf(*set, 0), ElementsAre(Segment{{5.5, 6}, {7, 8}}));
  EXPECT_THAT(set->info().absent, ElementsAre("refs_001"));

  folder_.Write(images + "label_refs.txt", "1,2,3\n4,5,6\n");
  EXPECT_THAT(OpenIccv2017(folder_.path()), FailsWith("label_refs.txt", "3 numbers"));
  folder_.Write(images + "label_refs.txt", "#N/A,2,3,4\n1,2,3,4\n5,6,7,8\n");
  EXPECT_THAT(OpenIccv2017(folder_.path()), FailsWith("label_refs.txt", "#"));
  folder_.Write(images + "label_refs.txt", "1,2,3,4\n");
  EXPECT_THAT(OpenIccv2017(folder_.path()), FailsWith("no label", "refs_002"));
}

}  // namespace
}  // namespace symbench::datasets
