#include "metrics/heatmap/matching.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace symbench::metrics {
namespace {

constexpr int kNone = -1;

// For each found pixel that has any, the true pixels within reach.
using Graph = std::vector<std::vector<int>>;

Graph Neighbours(const std::vector<cv::Point>& found, const std::vector<cv::Point>& truth,
                 double tolerance_px) {
  const int reach = static_cast<int>(tolerance_px);
  const auto order = [](cv::Point point) { return std::pair(point.y, point.x); };
  Graph graph;
  for (const cv::Point point : found) {
    std::vector<int> near;
    auto next = truth.begin();
    for (int y = point.y - reach; y <= point.y + reach; ++y) {
      next = std::ranges::lower_bound(next, truth.end(), std::pair(y, point.x - reach), {}, order);
      for (; next != truth.end() && next->y == y && next->x <= point.x + reach; ++next) {
        const cv::Point offset = *next - point;
        if (std::sqrt(offset.ddot(offset)) <= tolerance_px) near.push_back(next - truth.begin());
      }
    }
    if (!near.empty()) graph.push_back(std::move(near));
  }
  return graph;
}

class Matcher {
 public:
  Matcher(Graph graph, size_t true_pixels)
      : graph_(std::move(graph)), owner_(true_pixels, kNone), matched_(graph_.size()) {}

  // Lengthens the matching along disjoint paths, and gives their number.
  int Phase() {
    const std::vector<int> free = Layer();
    tried_.assign(graph_.size(), 0);
    return static_cast<int>(std::ranges::count_if(free, [&](int start) { return Augment(start); }));
  }

 private:
  // Sets each found pixel's distance from an unmatched one, and gives the unmatched ones.
  std::vector<int> Layer() {
    depth_.assign(graph_.size(), kNone);
    std::vector<int> queue;
    for (int i = 0; i < std::ssize(graph_); ++i) {
      if (matched_[i]) continue;
      depth_[i] = 0;
      queue.push_back(i);
    }
    const size_t free = queue.size();
    for (size_t head = 0; head < queue.size(); ++head) {
      for (const int pixel : graph_[queue[head]]) {
        const int owner = owner_[pixel];
        if (owner == kNone || depth_[owner] != kNone) continue;
        depth_[owner] = depth_[queue[head]] + 1;
        queue.push_back(owner);
      }
    }
    queue.resize(free);
    return queue;
  }

  // A depth-first search without recursion, since a path can be as long as an axis.
  bool Augment(int start) {
    std::vector<int> path = {start};
    while (!path.empty()) {
      const int last = path.back();
      if (tried_[last] == graph_[last].size()) {
        path.pop_back();
        continue;
      }
      const int owner = owner_[graph_[last][tried_[last]++]];
      if (owner == kNone) break;
      if (depth_[owner] == depth_[last] + 1) path.push_back(owner);
    }
    for (const int step : path) owner_[graph_[step][tried_[step] - 1]] = step;
    matched_[start] = !path.empty();
    return !path.empty();
  }

  Graph graph_;
  std::vector<int> owner_;  // Of each true pixel.
  std::vector<bool> matched_;
  std::vector<int> depth_;
  std::vector<size_t> tried_;  // How many of its neighbours each found pixel has tried.
};

}  // namespace

int CountMatches(const std::vector<cv::Point>& found, const std::vector<cv::Point>& truth,
                 double tolerance_px) {
  Matcher matcher(Neighbours(found, truth, tolerance_px), truth.size());
  int matches = 0;
  while (const int more = matcher.Phase()) matches += more;
  return matches;
}

}  // namespace symbench::metrics
