#include "datasets/consensus.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <opencv2/core.hpp>
#include <tuple>

namespace symbench::datasets {
namespace {

constexpr int kOutlier = -1;

struct Drawn {
  std::array<double, 6> place{};
  int rater = 0;
  const TrueAxis* box = nullptr;
};

std::vector<Drawn> Embed(std::span<const Drawing> drawings, cv::Size size) {
  const double side = std::max(size.width, size.height);
  std::vector<Drawn> all;
  for (const Drawing& drawing : drawings) {
    for (const TrueAxis& box : drawing.boxes) {
      const Point centre = Midpoint(box.segment);
      const Point rotation = Direction(2 * Orientation(box.segment));
      all.push_back({{2 * centre.x / size.width - 1, 2 * centre.y / size.height - 1,
                      2 * box.width_px / side - 1, 2 * Length(box.segment) / side - 1, rotation.x,
                      rotation.y},
                     drawing.rater,
                     &box});
    }
  }
  std::ranges::sort(all, {}, [](const Drawn& d) { return std::tie(d.place, d.rater); });
  return all;
}

cv::Mat1d Distances(const std::vector<Drawn>& boxes) {
  const int count = static_cast<int>(boxes.size());
  cv::Mat1d distances(count, count);
  for (int i = 0; i < count; ++i) {
    for (int j = 0; j <= i; ++j) {
      double sum = 0;
      for (size_t k = 0; k < boxes[i].place.size(); ++k) {
        const double step = boxes[i].place[k] - boxes[j].place[k];
        sum += step * step;
      }
      distances(i, j) = distances(j, i) = std::sqrt(sum);
    }
  }
  return distances;
}

// For each box, the first core box of its cluster, or kOutlier.
std::vector<int> Dbscan(const cv::Mat1d& distances, const ConsensusOptions& options) {
  const auto near = [&](double distance) { return distance <= options.radius; };
  std::vector<int> cores;
  for (int i = 0; i < distances.rows; ++i) {
    if (std::count_if(distances[i], distances[i] + distances.cols, near) >= options.min_boxes) {
      cores.push_back(i);
    }
  }
  std::vector<int> labels(distances.rows, kOutlier);
  for (const int seed : cores) {
    if (labels[seed] != kOutlier) continue;
    labels[seed] = seed;
    for (std::vector<int> open = {seed}; !open.empty();) {
      const int from = open.back();
      open.pop_back();
      for (const int core : cores) {
        if (labels[core] != kOutlier || !near(distances(from, core))) continue;
        labels[core] = seed;
        open.push_back(core);
      }
    }
  }
  for (int i = 0; i < distances.rows && !cores.empty(); ++i) {
    const int nearest = std::ranges::min(cores, {}, [&](int core) { return distances(i, core); });
    if (near(distances(i, nearest))) labels[i] = labels[nearest];
  }
  return labels;
}

int Medoid(const std::vector<int>& members, const cv::Mat1d& distances) {
  return std::ranges::min(members, {}, [&](int i) {
    double sum = 0;
    for (const int j : members) sum += distances(i, j);
    return sum;
  });
}

}  // namespace

std::vector<Cluster> FindConsensus(std::span<const Drawing> drawings, cv::Size size,
                                   const ConsensusOptions& options) {
  const std::vector<Drawn> boxes = Embed(drawings, size);
  const cv::Mat1d distances = Distances(boxes);
  const std::vector<int> labels = Dbscan(distances, options);
  std::map<int, std::vector<int>> groups;
  for (int i = 0; i < std::ssize(boxes); ++i) groups[labels[i]].push_back(i);
  groups.erase(kOutlier);

  std::vector<Cluster> clusters;
  for (const auto& [label, members] : groups) {
    Cluster cluster{.region = *boxes[Medoid(members, distances)].box};
    cluster.region.votes = static_cast<double>(members.size());
    for (const int member : members) cluster.raters.push_back(boxes[member].rater);
    std::ranges::sort(cluster.raters);
    clusters.push_back(std::move(cluster));
  }
  std::ranges::stable_sort(clusters, std::greater(),
                           [](const Cluster& cluster) { return cluster.region.votes; });
  return clusters;
}

Truth TruthOf(const std::vector<Cluster>& clusters, cv::Size size) {
  Truth truth{.size = size};
  for (const Cluster& cluster : clusters) truth.axes.push_back(cluster.region);
  return truth;
}

}  // namespace symbench::datasets
