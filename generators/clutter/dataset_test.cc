#include "generators/clutter/dataset.h"

#include "core/status_matchers.h"
#include "datasets/folder.h"
#include "generators/clutter/primitive_table.h"
#include "generators/clutter/scene_file.h"
#include "platform/scratch_folder.h"

namespace symbench::generators {
namespace {

std::vector<ClutterScene> Scenes() {
  return *MakeClutterScenes({.side_px = 128,
                             .pattern = "reflection/lattice2x2",
                             .clutter = 5,
                             .tilt_deg = 30,
                             .occlusion = 0.25},
                            1, 3);
}

TEST(ClutterFolder, HoldsTheSameBytesWithOneThreadOrTwo) {
  const platform::ScratchFolder scratch;
  ASSERT_OK(WriteClutterFolder(Scenes(), {scratch / "one", 1}));
  ASSERT_OK(WriteClutterFolder(Scenes(), {scratch / "two", 2}));
  for (const char* file :
       {"axes.csv", "centres.csv", "primitives.csv", "scenes.binpb", "images/clutter_0002.png"}) {
    ASSERT_OK_AND_ASSIGN(const std::string bytes, platform::ReadFile(scratch / "one" / file));
    EXPECT_TRUE(bytes == *platform::ReadFile(scratch / "two" / file)) << file;
  }
}

TEST(ClutterFolder, ReadsBackAsScenesAsATableAndAsADataSet) {
  const platform::ScratchFolder scratch;
  const std::vector<ClutterScene> scenes = Scenes();
  ASSERT_OK(WriteClutterFolder(scenes, {scratch.path(), 1}));
  ASSERT_OK_AND_ASSIGN(const std::vector<ClutterScene> read,
                       ReadClutterScenes(scratch / "scenes.binpb"));
  ASSERT_EQ(read.size(), 3);
  EXPECT_EQ(read[2].primitives, scenes[2].primitives);
  EXPECT_EQ(read[2].foreground, scenes[2].foreground);
  EXPECT_EQ(read[2].truth.centres, scenes[2].truth.centres);
  EXPECT_EQ(read[2].truth.axes[0].segment, scenes[2].truth.axes[0].segment);

  ASSERT_OK_AND_ASSIGN(const auto table, ReadPrimitiveTable(scratch / "primitives.csv"));
  EXPECT_EQ(table.at("clutter_0002")[0].position, scenes[2].primitives[0].position);
  EXPECT_DOUBLE_EQ(table.at("clutter_0002")[0].orientation_rad,
                   scenes[2].primitives[0].orientation_rad);

  ASSERT_OK_AND_ASSIGN(const datasets::DatasetPtr dataset, datasets::OpenOwnFolder(scratch.path()));
  ASSERT_OK_AND_ASSIGN(const datasets::Sample sample, dataset->Load(2));
  EXPECT_EQ(sample.truth.centres, scenes[2].truth.centres);
}

TEST(ClutterFolder, DamagedFilesAreNamed) {
  const platform::ScratchFolder scratch;
  scratch.Write("whole", SerialiseClutterScenes(Scenes()));
  ASSERT_OK_AND_ASSIGN(const std::string bytes, platform::ReadFile(scratch / "whole"));
  for (const size_t length : {size_t{0}, bytes.size() / 2, bytes.size() - 2}) {
    EXPECT_THAT(ReadClutterScenes(scratch.Write("part", bytes.substr(0, length))),
                FailsWith("part: cut off"));
  }
  EXPECT_THAT(ReadPrimitiveTable(scratch.Write("p.csv", "x,y,scale,orientation\n1,2,-3,4\n")),
              FailsWith("p.csv", "scale", "-3"));
}

TEST(ClutterScenes, TooManyPrimitivesAreRefusedAtOnce) {
  EXPECT_THAT(MakeClutterScenes({.clutter = 10'000}, 1, 1'000'000), FailsWith("count times"));
}

}  // namespace
}  // namespace symbench::generators
