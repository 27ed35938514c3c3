#include "detectors/recursive_wavelet/recursion.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <iterator>
#include <set>
#include <utility>

#include "core/status_macros.h"

namespace symbench::detectors::recursive_wavelet {
namespace {

constexpr int kCutsPerPiece = 3;
constexpr double kSmallestShare = 0.2;

struct Piece {
  cv::Rect area{};
  int depth = 0;
  int cuts = kCutsPerPiece;  // A piece with fewer axes passes that count on.
};

absl::StatusOr<Group> Search(const cv::Mat& image, const Piece& piece, const AxisFinder& find) {
  ASSIGN_OR_RETURN(const Group found, find(image(piece.area)));
  Group group;
  for (const Axis& axis : found) {
    const auto inside = Clip(axis.segment, Frame(piece.area.size()));
    if (inside && inside->a != inside->b) group.push_back({*inside, axis.score, piece.depth});
  }
  return group;
}

std::vector<Piece> Children(const Piece& piece, const Group& group, cv::Size whole) {
  const int cuts = std::min(piece.cuts, static_cast<int>(group.size()));
  std::vector<Piece> children;
  for (int i = 0; i < cuts && group[i].score > kLooseFilter.absolute; ++i) {
    for (const cv::Rect& area : Cut(piece.area, group[i].segment)) {
      if (area.width < kSmallestShare * whole.width) continue;
      if (area.height < kSmallestShare * whole.height) continue;
      children.push_back({area, piece.depth + 1, cuts});
    }
  }
  return children;
}

// Nine pieces of half the image's size, each overlapping its neighbours by half.
std::vector<Piece> Tiles(cv::Size whole) {
  std::vector<Piece> tiles;
  if (whole.width < 2 || whole.height < 2) return tiles;
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 3; ++column) {
      tiles.push_back({{{column * whole.width / 4, row * whole.height / 4}, whole / 2}, 1});
    }
  }
  return tiles;
}

}  // namespace

std::vector<cv::Rect> Cut(const cv::Rect& piece, const Segment& axis) {
  const auto truncated = [](Point p) { return cv::Point(std::trunc(p.x), std::trunc(p.y)); };
  const cv::Point a = truncated(axis.a) + piece.tl();
  const cv::Point b = truncated(axis.b) + piece.tl();
  if (std::abs(axis.a.x - axis.b.x) < piece.height / 10.0) {
    return {{a, cv::Point(piece.x, b.y)}, {a, cv::Point(piece.br().x, b.y)}};
  }
  if (std::abs(axis.a.y - axis.b.y) < piece.width / 10.0) {
    return {{a, cv::Point(b.x, piece.y)}, {a, cv::Point(b.x, piece.br().y)}};
  }
  return {};
}

absl::StatusOr<std::vector<Group>> FindGroups(const cv::Mat& image, const AxisFinder& find,
                                              Mode mode, int max_pieces) {
  std::vector<Group> groups;
  std::deque<Piece> waiting = {{.area = {{}, image.size()}}};
  std::set<std::array<int, 4>> searched;
  while (!waiting.empty() && std::ssize(searched) < max_pieces) {
    const Piece piece = waiting.front();
    waiting.pop_front();
    const cv::Rect& area = piece.area;
    if (!searched.insert({area.x, area.y, area.width, area.height}).second) continue;
    ASSIGN_OR_RETURN(Group group, Search(image, piece, find));
    const std::vector<Piece> children = Children(piece, group, image.size());
    waiting.insert(mode == Mode::kFaithful ? waiting.begin() : waiting.end(), children.begin(),
                   children.end());
    if (mode == Mode::kChecked && piece.depth == 0) {
      std::ranges::copy(Tiles(image.size()), std::back_inserter(waiting));
    }
    for (Axis& axis : group) {
      axis.segment = {axis.segment.a + Point(area.tl()), axis.segment.b + Point(area.tl())};
    }
    if (!group.empty()) groups.push_back(std::move(group));
  }
  return groups;
}

std::vector<Axis> Filter(const std::vector<Group>& groups, const ScoreFilter& filter) {
  std::vector<Axis> axes;
  for (const Group& group : groups) {
    if (!axes.empty() && group[0].score < filter.absolute) continue;
    for (const Axis& axis : group) {
      if (axes.empty() || axis.score >= filter.relative * group[0].score) axes.push_back(axis);
    }
  }
  return axes;
}

}  // namespace symbench::detectors::recursive_wavelet
