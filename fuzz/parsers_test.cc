// Each parser that the project wrote, on damaged input. Whatever one accepts must be safe to use.

#include <cmath>

#include "core/hash.h"
#include "core/status_matchers.h"
#include "datasets/boxes.h"
#include "datasets/layouts.h"
#include "datasets/pix2per_manifest.h"
#include "datasets/ratings.h"
#include "detectors/recursive_wavelet/forest.h"
#include "fuzz/fuzzer.h"
#include "generators/clutter/primitive_table.h"
#include "generators/clutter/scene_file.h"
#include "generators/digits/mnist.h"
#include "human_studies/semantic/element_files.h"
#include "io/map_file.h"
#include "io/prediction_tables.h"
#include "io/result_file.h"
#include "learning/weights.h"
#include "metrics/wf1.h"
#include "nn/checkpoint_writer.h"
#include "nn/pickle.h"
#include "nn/pytorch_checkpoint.h"
#include "nn/safetensors.h"
#include "opencv2/core.hpp"
#include "platform/file.h"
#include "platform/output_folder.h"
#include "reports/difference.h"
#include "reports/plot_script.h"
#include "reports/published_page.h"
#include "reports/tables.h"
#include "runner/external/protocol.h"

namespace symbench::fuzz {
namespace {

namespace fs = std::filesystem;
using std::string_literals::operator""s;

std::string Jpeg() { return io::EncodeImage(cv::Mat1b(24, 32, 128), ".jpg"); }

void FuzzMap(const std::string& name, const std::string& valid) {
  Fuzz({{name, valid}}, [&](const fs::path& folder) -> absl::Status {
    ASSIGN_OR_RETURN(const cv::Mat1f map, io::ReadMap(folder / name, {3, 2}));
    EXPECT_TRUE(map.size() == cv::Size(3, 2) && cv::checkRange(map, true, nullptr, 0, 1.0001));
    return absl::OkStatus();
  });
}

absl::Status LoadAll(const fs::path& folder) {
  ASSIGN_OR_RETURN(const datasets::DatasetPtr dataset, datasets::OpenFolder(folder));
  for (int i = 0; i < dataset->size(); ++i) {
    ASSIGN_OR_RETURN(const datasets::Sample sample, dataset->Load(i));
    EXPECT_TRUE(cv::checkRange(metrics::TruthWeights(sample.truth, {})));
  }
  return absl::OkStatus();
}

// Reads every byte that the file points to.
absl::Status Touch(const absl::StatusOr<nn::TensorFile>& file) {
  RETURN_IF_ERROR(file.status());
  for (const auto& [name, tensor] : file->tensors)
    EXPECT_EQ(std::string(tensor.bytes), tensor.bytes);
  return absl::OkStatus();
}

TEST(Fuzz, TextMap) {
  FuzzMap("m.txt", "# map\n0.00000000 0.25000000 1.00000000\n1e-1 +.5 5.000000000000000000e-01\n");
}

TEST(Fuzz, PngMap) {
  FuzzMap("m.png", io::EncodeImage(cv::Mat4b(2, 3, cv::Vec4b::all(255)), ".png"));
}

TEST(Fuzz, NpyMap) {
  const std::string header = "{'descr': '<f4', 'fortran_order': False, 'shape': (1, 2, 3), }\n";
  FuzzMap("m.npy", "\x93NUMPY\x01\x00"s + static_cast<char>(header.size()) + '\0' + header +
                       std::string(24, '\0'));
}

TEST(Fuzz, ImageHeader) {
  FuzzBytes(Jpeg(),
            [](std::string_view bytes) { return io::DecodeImage(bytes, "a.jpg").status(); });
}

TEST(Fuzz, PngOutline) {
  Fuzz({{"a.png", io::EncodeImage(cv::Mat1b(2, 3, 128), ".png")}},
       [](const fs::path& folder) -> absl::Status {
         ASSIGN_OR_RETURN(const io::Image image, io::Image::Read(folder / "a.png"));
         ASSIGN_OR_RETURN(const cv::Mat pixels, image.Pixels());
         EXPECT_EQ(pixels.size(), image.size());
         return absl::OkStatus();
       });
}

TEST(Fuzz, PredictionTables) {
  Fuzz({{"axes.csv", "image,rank,x1,y1,x2,y2,score\n\"a,b\",1,0,0,9.5,9,2\n'=a,2,1,1,5,5,1\n"},
        {"centres.csv", "Title\r\nImage;X;Y;radius;order\r\n\r\na;1,5;2;;4\r\n"}},
       [](const fs::path& folder) -> absl::Status {
         ASSIGN_OR_RETURN(const io::PredictionTables tables, io::ReadPredictionTables(folder));
         for (const auto& [name, prediction] : tables) {
           ASSIGN_OR_RETURN(const cv::Mat1f map, metrics::MapOf(prediction, {16, 16}));
           EXPECT_TRUE(cv::checkRange(map));
         }
         return absl::OkStatus();
       });
}

TEST(Fuzz, OwnDataSet) {
  Fuzz({{"images/a.jpg", Jpeg()},
        {"axes.csv", "image,x1,y1,x2,y2,votes\na,1,2,30,20,7\n"},
        {"centres.csv", "image,x,y,radius,order\na.jpg,5,6,7,8\n"}},
       LoadAll);
}

TEST(Fuzz, Pix2perLabels) {
  Fuzz({{datasets::Pix2perImageFolder("art") / "a.jpg", Jpeg()},
        {datasets::Pix2perLabelFolder("art") / "a.csv",
         "centerX,centerY,width_box,height_box,axis,rotation,num_labels\n10,12,8,9.5,vertical_axis,"
         "15,4\n"}},
       LoadAll);
}

TEST(Fuzz, LdrsLabels) {
  Fuzz({{"test/a.jpg", Jpeg()}, {"test/a.json", R"({"shapes": [{"points": [[1, 2.5], [3, 4]]}]})"}},
       LoadAll);
}

TEST(Fuzz, DendiLabels) {
  const std::string image = "symmetry/reflection/coco/1.jpg";
  Fuzz(
      {{image, Jpeg()},
       {image + ".json",
        R"({"figures": [{"label": "reflection", "shape": {"coordinates": [[0, 0], [9, 0], [9, 9]]}},
           {"label": "reflection-circle", "shape": {"coordinates": [[9, 5], [9, 15], [4, 10], [14, 10]]}}]})"},
       {"reflection_split.json",
        R"({"val_img": [], "val_ann": [], "train_img": [], "train_ann": [], "test_img": [")" +
            image + R"("], "test_ann": [")" + image + R"(.json"]})"}},
      LoadAll);
}

TEST(Fuzz, LabelMe) {
  Fuzz({{"a.jpg", io::EncodeImage(cv::Mat1b(60, 80, 128), ".jpg")},
        {"a.json", R"({"shapes": [{"shape_type": "line", "points": [[1, 2], [3, 4]]},
            {"shape_type": "circle", "points": [[5, 6], [7, 8]]}], "imageWidth": 80, "imageHeight": 60})"}},
       [](const fs::path& folder) -> absl::Status {
         ASSIGN_OR_RETURN(const datasets::DatasetPtr set, datasets::OpenFolder(folder));
         return set->Load(0).status();
       });
}

TEST(Fuzz, ListOfWrittenFiles) {
  Fuzz(
      {{"a", "ours"},
       {".written_by_symbench", "kind " + Sha256("ours") + " a\nkind 00 b\\303\\251\n"}},
      [](const fs::path& folder) { return platform::OutputFolder(folder, {"kind"}).Check({"a"}); });
}

TEST(Fuzz, Ratings) {
  Fuzz({{"r.csv", "image,rater,rating\na,1,0\na,2,3.5\nb,1,5\nb,2,\n"}},
       [](const fs::path& folder) -> absl::Status {
         ASSIGN_OR_RETURN(const datasets::StudyRatings ratings,
                          datasets::ReadRatings(folder / "r.csv", {"a", "b"}));
         for (const datasets::Ratings& replies : ratings.images) {
           for (const datasets::Rating& reply : replies)
             EXPECT_TRUE(reply.value >= 0 && reply.value <= 1);
         }
         return absl::OkStatus();
       });
}

TEST(Fuzz, Boxes) {
  Fuzz(
      {{"b.csv",
        "image,rater,centerX,centerY,width_box,height_box,axis,rotation\na,1,10,12,8,9.5,vertical_"
        "axis,15\na,2,,,,,,\n"}},
      [](const fs::path& folder) { return datasets::ReadBoxes(folder / "b.csv", {"a"}).status(); });
}

TEST(Fuzz, Elements) {
  ASSERT_OK_AND_ASSIGN(const human_studies::semantic::WordNet wordnet,
                       human_studies::semantic::WordNet::Open());
  Fuzz({{"e.csv", "kind,class,x,y,width,height\nobject,dog,11.5,30,10,10\nobject,oak,5,9,8,16\n"}},
       [&](const fs::path& folder) {
         return human_studies::semantic::ReadElements(folder / "e.csv", wordnet).status();
       });
}

TEST(Fuzz, Keypoints) {
  std::string joints = "1, 2, 2";
  for (int joint = 1; joint < 17; ++joint) joints += ", 9, " + std::to_string(joint) + ", 2";
  Fuzz(
      {{"k.json",
        R"({"images": [{"id": 7, "file_name": "a.jpg"}], "annotations": [{"image_id": 7, "bbox": [0, 0, 9, 20], "keypoints": [)" +
            joints + "]}]}"}},
      [](const fs::path& folder) {
        return human_studies::semantic::ReadKeypoints(folder / "k.json", {"a"}).status();
      });
}

TEST(Fuzz, Mnist) {
  Fuzz({{"t10k-images-idx3-ubyte",
         "\0\0\x08\3\0\0\0\1\0\0\0\x1C\0\0\0\x1C"s + std::string(784, '\xF0')},
        {"t10k-labels-idx1-ubyte", "\0\0\x08\1\0\0\0\1\7"s}},
       [](const fs::path& folder) { return generators::ReadMnist(folder).status(); });
}

TEST(Fuzz, PrimitiveTable) {
  Fuzz({{"p.csv", std::string(generators::kPrimitiveTableHeader) + "a,1,2,3,45,0.5\n"}},
       [](const fs::path& folder) {
         return generators::ReadPrimitiveTable(folder / "p.csv").status();
       });
}

TEST(Fuzz, ClutterScenes) {
  Fuzz({{"scenes", *platform::ReadFile("cli/testdata/scenes_v1.binpb")}},
       [](const fs::path& folder) {
         return generators::ReadClutterScenes(folder / "scenes").status();
       });
}

TEST(Fuzz, Recipe) {
  FuzzBytes(learning::RecipeText(
                learning::ReadWeights("cli/testdata/weights_v1.safetensors")->record->recipe),
            [](std::string_view text) -> absl::Status {
              ASSIGN_OR_RETURN(const Settings settings, ParseSettings(text, "recipe"));
              ASSIGN_OR_RETURN(const learning::Recipe recipe, learning::MakeRecipe(settings));
              EXPECT_OK(ParseSettings(learning::RecipeText(recipe), "again"));
              return absl::OkStatus();
            });
}

TEST(Fuzz, Safetensors) {
  const nn::TensorFile file{
      {{"a", {"F16", {1, 2}, "1234"}}, {"b", {"I64", {}, "12345678"}}},
      learning::ReadWeights("cli/testdata/weights_v1.safetensors")->file.metadata};
  FuzzBytes(nn::SerialiseSafetensors(file), [](std::string_view bytes) -> absl::Status {
    ASSIGN_OR_RETURN(const learning::Weights weights, learning::ParseWeights("weights", bytes));
    return Touch(weights.file);
  });
}

// An archive's checksums would stop nearly all damage, so the pickle is packed after it is done.
TEST(Fuzz, PyTorchCheckpoint) {
  const std::map<std::string, nn::CheckpointTensor> tensors = {{"a", {{2, 2}, {1, 2, 3, 4}}},
                                                               {"b", {{3}, {1}}}};
  FuzzBytes(nn::CheckpointPickle(tensors), [&](std::string_view pickle) {
    nn::Unpickle(pickle).IgnoreError();
    return Touch(nn::ParsePyTorchCheckpoint(nn::WriteCheckpoint(tensors, pickle)));
  });
}

TEST(Fuzz, Forest) {
  FuzzBytes(
      *platform::ReadFile("cli/testdata/forest_v1.safetensors"),
      [](std::string_view bytes) -> absl::Status {
        ASSIGN_OR_RETURN(const auto forest, detectors::recursive_wavelet::Forest::Parse(bytes));
        for (const float value : {-1e9F, 0.5F, 1e9F}) {
          detectors::recursive_wavelet::PairFeatures features;
          features.fill(value);
          EXPECT_THAT(forest.Probability(features), testing::AllOf(testing::Ge(0), testing::Le(1)));
        }
        return absl::OkStatus();
      });
}

TEST(Fuzz, ProgramReply) {
  FuzzBytes(
      R"({"id": 1, "axes": [[0, 1, 2, 3, 4]], "centres": [[1, 2, 3, 4, 5], [1, 2]], "map": "a.png", "error": null})",
      [](std::string_view line) -> absl::Status {
        ASSIGN_OR_RETURN(const runner::external::ProgramReply reply,
                         runner::external::ParseReply(line));
        EXPECT_EQ(runner::external::ToLine(
                      runner::external::ParseReply(runner::external::ToLine(reply)).value()),
                  runner::external::ToLine(reply));
        return absl::OkStatus();
      });
}

TEST(Fuzz, ProgramRequest) {
  FuzzBytes(runner::external::ToLine(
                runner::external::ProgramRequest{.id = 1, .name = "a", .size = {3, 2}, .fold = 4}),
            [](std::string_view line) { return runner::external::ParseRequest(line).status(); });
}

TEST(Fuzz, Result) {
  ASSERT_OK_AND_ASSIGN(pb::Result valid, io::ReadResult("reports/testdata/result_v1.binpb"));
  valid.mutable_experiments(0)->clear_galleries();
  Fuzz({{"results.binpb", valid.SerializeAsString()}}, [&](const fs::path& folder) -> absl::Status {
    ASSIGN_OR_RETURN(const pb::Result result, io::ReadResult(folder));
    EXPECT_TRUE(reports::Differ(result, result).same_scores);
    std::string text =
        reports::Differ(valid, result).section.summary() + reports::PublishedPage(result);
    for (const pb::Experiment& experiment : result.experiments()) {
      for (const pb::Table& table : experiment.tables())
        text += reports::ToLatex(table) + reports::ToCsv(table) + reports::ToPlainText(table);
      for (const pb::Figure& figure : experiment.figures())
        text += reports::PlotScript(figure) + reports::ToCsv(figure);
    }
    EXPECT_FALSE(text.empty());
    return absl::OkStatus();
  });
}

}  // namespace
}  // namespace symbench::fuzz
