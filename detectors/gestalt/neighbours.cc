#include "detectors/gestalt/neighbours.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace symbench::detectors::gestalt {

struct Neighbours::Query {
  std::array<double, 3> key{};
  std::array<double, 3> weight{};
  size_t count = 0;
  std::vector<std::pair<double, int>> best{};  // A heap of squared distances, the worst on top.

  double Offset(const Entry& entry, int axis) const {
    return (key[axis] - entry.key[axis]) * weight[axis];
  }
  bool Admits(double squared) const { return best.size() < count || squared < best.front().first; }
};

Neighbours::Neighbours(std::span<const Gestalt> gestalts) {
  for (const Gestalt& g : gestalts) {
    entries_.push_back(
        {{g.position.x, g.position.y, std::log(g.scale_px)}, static_cast<int>(entries_.size())});
  }
  Build(entries_);
}

void Neighbours::Build(std::span<Entry> entries) {
  if (entries.size() < 2) return;
  const auto extent = [&](int axis) {
    const auto [low, high] =
        std::ranges::minmax(entries, {}, [&](const Entry& e) { return e.key[axis]; });
    return high.key[axis] - low.key[axis];
  };
  // Positions count in units of scale, as they do in a query.
  const size_t middle = entries.size() / 2;
  const std::array extents = {extent(0), extent(1), extent(2) * std::exp(entries[middle].key[2])};
  const int split = std::ranges::max_element(extents) - extents.begin();
  std::ranges::nth_element(entries, entries.begin() + middle, {},
                           [&](const Entry& e) { return std::pair(e.key[split], e.index); });
  entries[middle].split = split;
  Build(entries.first(middle));
  Build(entries.subspan(middle + 1));
}

void Neighbours::Visit(std::span<const Entry> entries, Query& query) {
  if (entries.empty()) return;
  const size_t middle = entries.size() / 2;
  const Entry& root = entries[middle];
  const double beyond = query.Offset(root, root.split);
  Visit(beyond < 0 ? entries.first(middle) : entries.subspan(middle + 1), query);
  if (!query.Admits(beyond * beyond)) return;

  double squared = 0;
  for (int axis = 0; axis < 3; ++axis) squared += std::pow(query.Offset(root, axis), 2);
  if (query.Admits(squared)) {
    if (query.best.size() == query.count) {
      std::ranges::pop_heap(query.best);
      query.best.pop_back();
    }
    query.best.emplace_back(squared, root.index);
    std::ranges::push_heap(query.best);
  }
  Visit(beyond < 0 ? entries.subspan(middle + 1) : entries.first(middle), query);
}

std::vector<int> Neighbours::Nearest(Point position, double scale_px, double scale_weight,
                                     int count) const {
  Query query{{position.x, position.y, std::log(scale_px)},
              {1 / scale_px, 1 / scale_px, scale_weight},
              static_cast<size_t>(count)};
  query.best.reserve(count);
  Visit(entries_, query);
  std::ranges::sort(query.best);
  std::vector<int> indices(query.best.size());
  std::ranges::transform(query.best, indices.begin(), &std::pair<double, int>::second);
  return indices;
}

}  // namespace symbench::detectors::gestalt
