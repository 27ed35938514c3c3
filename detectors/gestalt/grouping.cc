#include "detectors/gestalt/grouping.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "detectors/gestalt/neighbours.h"

namespace symbench::detectors::gestalt {
namespace {

// Among partners, twice the scale counts like two diameters of distance. In filling a place of a
// row or ring, it counts like a third of a diameter.
constexpr double kPartnerScaleWeight = 3;
constexpr double kPlaceScaleWeight = 0.5;
constexpr int kTriedForAPlace = 4;

constexpr double kGrowthTolerance = 0.95;
constexpr double kClearlyWorse = 0.99;

using Pair = std::pair<int, int>;
using Combine = std::function<Gestalt(const PartIndices&)>;

std::vector<Gestalt> GestaltsOf(const Level& level) {
  std::vector<Gestalt> gestalts(level.nodes.size());
  std::ranges::transform(level.nodes, gestalts.begin(), &Node::gestalt);
  return gestalts;
}

class Grouping {
 public:
  Grouping(const Levels& below, const GroupingLimits& limits)
      : below_(below),
        limits_(limits),
        gestalts_(GestaltsOf(below.back())),
        index_(gestalts_),
        pairs_(NearPairs()) {}

  Level Apply(Operation operation) {
    std::vector<Node> nodes = Candidates(operation);
    return {operation, Best(std::move(nodes)), evaluations_};
  }

 private:
  std::vector<Node> Candidates(Operation operation) {
    const auto of_two = [&](auto combine) {
      return Pairs([&](const PartIndices& p) { return combine(gestalts_[p[0]], gestalts_[p[1]]); });
    };
    switch (operation) {
      case Operation::kReflection:
        return of_two(Reflection);
      case Operation::kParallel:
        return of_two(Parallel);
      case Operation::kProlongation:
        return Pairs([&](const PartIndices& parts) { return Prolongation(Gather(parts)); });
      case Operation::kFrieze:
        return Rows([&](const PartIndices& parts) { return Frieze(Gather(parts)); });
      case Operation::kLattice:
        return Rows([&](const PartIndices& rows) { return LatticeOfRows(rows); });
      case Operation::kRotation:
        return Rings();
      case Operation::kPrimitive:
        break;
    }
    return {};
  }

  absl::InlinedVector<Gestalt, 8> Gather(const PartIndices& parts) const {
    absl::InlinedVector<Gestalt, 8> gathered;
    for (const int part : parts) gathered.push_back(gestalts_[part]);
    return gathered;
  }

  Node Evaluate(const Combine& combine, PartIndices parts) {
    ++evaluations_;
    const Gestalt gestalt = combine(parts);
    return {gestalt, std::move(parts)};
  }

  std::vector<Node> Best(std::vector<Node> nodes) const {
    std::erase_if(nodes,
                  [&](const Node& node) { return node.gestalt.assessment <= limits_.threshold; });
    const auto end = nodes.begin() + std::min<size_t>(limits_.count, nodes.size());
    std::partial_sort(nodes.begin(), end, nodes.end(), [](const Node& a, const Node& b) {
      return std::tie(b.gestalt.assessment, a.parts) < std::tie(a.gestalt.assessment, b.parts);
    });
    nodes.erase(end, nodes.end());
    return nodes;
  }

  std::vector<Pair> NearPairs() const {
    std::vector<Pair> pairs;
    for (int i = 0; i < std::ssize(gestalts_); ++i) {
      const int count = std::min<int>(limits_.neighbours, kMaxPairs / gestalts_.size());
      const Gestalt& g = gestalts_[i];
      std::vector<int> near =
          index_.Nearest(g.position, g.scale_px, kPartnerScaleWeight, count + 1);
      std::erase(near, i);
      near.resize(std::min<size_t>(count, near.size()));
      for (const int j : near) pairs.emplace_back(std::minmax(i, j));
    }
    std::ranges::sort(pairs);
    pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());
    return pairs;
  }

  std::vector<Node> Pairs(const Combine& combine) {
    std::vector<Node> nodes;
    nodes.reserve(pairs_.size());
    for (const auto& [i, j] : pairs_) nodes.push_back(Evaluate(combine, {i, j}));
    return nodes;
  }

  // The best Gestalt to put at `place` beside `parts`. Several may lie there, such as a row and the
  // pair of its two ends, so its own assessment counts as well as its distance.
  std::optional<int> Fill(Point place, const PartIndices& parts) const {
    const double scale = gestalts_[parts[0]].scale_px;
    std::vector<int> near = index_.Nearest(place, scale, kPlaceScaleWeight, kTriedForAPlace);
    std::erase_if(near, [&](int i) { return std::ranges::count(parts, i) > 0; });
    if (near.empty()) return std::nullopt;
    return std::ranges::min(near, {}, [&](int i) {
      const Gestalt& g = gestalts_[i];
      return std::pow(cv::norm(g.position - place) / (0.2 * scale), 2) +
             std::pow(std::log(g.scale_px / scale), 2) - std::log(g.assessment);
    });
  }

  // The row with one more part after its last, or one assessed 0 if there is none to add.
  Node Extended(PartIndices parts, const Combine& combine) {
    const Point last = gestalts_[parts.back()].position;
    const Point step = (last - gestalts_[parts.front()].position) / (parts.size() - 1.0);
    const std::optional<int> next = Fill(last + step, parts);
    if (!next) return {{.assessment = 0}};
    parts.push_back(*next);
    return Evaluate(combine, std::move(parts));
  }

  // Adds the grown row to `rows`, after each form of it that the next part made clearly worse: that
  // part may be clutter which happens to lie near the end.
  void Grow(Node row, const Combine& combine, std::vector<Node>& rows) {
    double best = row.gestalt.assessment;
    while (row.parts.size() < kMaxRowLength) {
      Node longer = std::ranges::max(
          {Extended(row.parts, combine), Extended({row.parts.rbegin(), row.parts.rend()}, combine)},
          {}, [](const Node& node) { return node.gestalt.assessment; });
      if (longer.gestalt.assessment <= kGrowthTolerance * best) break;
      if (longer.gestalt.assessment < kClearlyWorse * row.gestalt.assessment &&
          row.parts.size() > 2)
        rows.push_back(row);
      row = std::move(longer);
      best = std::max(best, row.gestalt.assessment);
    }
    rows.push_back(std::move(row));
  }

  // A pair that follows one another in a row already would only grow into that row again.
  std::vector<Node> Rows(const Combine& combine) {
    std::vector<Node> rows;
    std::set<Pair> linked;
    for (Node& seed : Best(Pairs(combine))) {
      if (linked.contains({seed.parts[0], seed.parts[1]})) continue;
      Grow(std::move(seed), combine, rows);
      const PartIndices& parts = rows.back().parts;
      for (size_t i = 1; i < parts.size(); ++i) linked.insert(std::minmax(parts[i - 1], parts[i]));
    }
    return rows;
  }

  Gestalt LatticeOfRows(const PartIndices& rows) const {
    const std::vector<Node>& members = below_[below_.size() - 2].nodes;
    const size_t columns = below_.back().nodes[rows[0]].parts.size();
    std::vector<Gestalt> array;
    for (const int row : rows) {
      const PartIndices& parts = below_.back().nodes[row].parts;
      if (parts.size() != columns) return {.assessment = 0};
      for (const int part : parts) array.push_back(members[part].gestalt);
      // A frieze points from its first part to its last.
      if (std::cos(gestalts_[row].orientation_rad - gestalts_[rows[0]].orientation_rad) < 0) {
        std::reverse(array.end() - columns, array.end());
      }
    }
    return Lattice(array, columns);
  }

  // Adds the parts nearest to the other corners of the polygon that rotates by `rotation_rad` at
  // each.
  bool CompleteRing(PartIndices& parts, int order, double rotation_rad) const {
    Point corner = gestalts_[parts[1]].position;
    const Point side = corner - gestalts_[parts[0]].position;
    for (int i = 1; i < order - 1; ++i) {
      corner += cv::norm(side) * Direction(std::atan2(side.y, side.x) + i * rotation_rad);
      const std::optional<int> next = Fill(corner, parts);
      if (!next) return false;
      parts.push_back(*next);
    }
    return true;
  }

  std::vector<Node> Rings() {
    std::vector<Node> rings;
    std::set<PartIndices> known;
    const Combine rotation = [&](const PartIndices& parts) { return Rotation(Gather(parts)); };
    for (int order = 3; order <= kMaxRotationOrder; ++order) {
      for (const double rotation_rad : {2 * kPi / order, -2 * kPi / order}) {
        // Two neighbours on a ring make a good frieze once the second is rotated back.
        const Combine side = [&](const PartIndices& pair) {
          auto parts = Gather(pair);
          parts[1].orientation_rad -= rotation_rad;
          return Frieze(parts);
        };
        for (Node& seed : Best(Pairs(side))) {
          if (!CompleteRing(seed.parts, order, rotation_rad)) continue;
          PartIndices members = seed.parts;
          std::ranges::sort(members);
          if (known.insert(members).second) rings.push_back(Evaluate(rotation, seed.parts));
        }
      }
    }
    return rings;
  }

  const Levels& below_;
  GroupingLimits limits_;
  std::vector<Gestalt> gestalts_;
  Neighbours index_;
  std::vector<Pair> pairs_;
  int64_t evaluations_ = 0;
};

}  // namespace

Level Group(const Levels& below, Operation operation, const GroupingLimits& limits) {
  return Grouping(below, limits).Apply(operation);
}

}  // namespace symbench::detectors::gestalt
