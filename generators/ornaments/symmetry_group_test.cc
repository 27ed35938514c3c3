#include "generators/ornaments/symmetry_group.h"

#include <map>
#include <set>

#include "gtest/gtest.h"

namespace symbench::generators {
namespace {

// The orders of its centres, then the number of directions of its mirrors.
std::string Signature(const SymmetryGroup& group) {
  const std::vector<Isometry> members = Members(group, 2.5);
  std::set<int> orders;
  for (const Centre& centre : RotationCentres(members)) {
    if (cv::norm(centre.position) < 1) orders.insert(centre.order);
  }
  std::set<int> directions;
  for (const Segment& mirror : Mirrors(members, 1)) {
    directions.insert(cvRound(Degrees(Orientation(mirror))) % 180);
  }
  std::string signature;
  for (const int order : orders) signature += std::to_string(order);
  return signature + "/" + std::to_string(directions.size());
}

std::map<std::string, std::string> Signatures(const std::vector<SymmetryGroup>& groups) {
  std::map<std::string, std::string> signatures;
  for (const SymmetryGroup& group : groups) signatures[group.name] = Signature(group);
  return signatures;
}

TEST(SymmetryGroup, WallpapersHaveTheCentresAndMirrorsOfTheTextbooks) {
  const std::map<std::string, std::string> expected = {
      {"p1", "/0"},    {"p2", "2/0"},   {"pm", "/1"},   {"pg", "/0"},    {"cm", "/1"},
      {"pmm", "2/2"},  {"pmg", "2/1"},  {"pgg", "2/0"}, {"cmm", "2/2"},  {"p4", "24/0"},
      {"p4m", "24/4"}, {"p4g", "24/2"}, {"p3", "3/0"},  {"p3m1", "3/3"}, {"p31m", "3/3"},
      {"p6", "236/0"}, {"p6m", "236/6"}};
  EXPECT_EQ(Signatures(WallpaperGroups()), expected);
}

TEST(SymmetryGroup, SoDoFriezesAndRosettes) {
  const std::map<std::string, std::string> expected = {
      {"p1", "/0"},    {"p11g", "/0"}, {"p1m1", "/1"}, {"p2", "2/0"},
      {"p2mg", "2/1"}, {"p11m", "/1"}, {"p2mm", "2/2"}};
  EXPECT_EQ(Signatures(FriezeGroups()), expected);
  EXPECT_EQ(Signature(CyclicGroup(7)), "7/0");
  EXPECT_EQ(Signature(DihedralGroup(5)), "5/5");
  EXPECT_EQ(Signature(DihedralGroup(1)), "/1");
}

}  // namespace
}  // namespace symbench::generators
