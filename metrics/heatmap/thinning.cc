#include "metrics/heatmap/thinning.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include "opencv2/imgproc.hpp"

namespace symbench::metrics {
namespace {

// Bit i of `code` is neighbour i + 1, counted from the east counter-clockwise.
constexpr bool Deletes(int code, int pass) {
  const auto x = [=](int neighbour) { return (code >> ((neighbour - 1) % 8) & 1) != 0; };
  int crossings = 0, pairs = 0, shifted_pairs = 0;
  for (int k = 1; k <= 4; ++k) {
    crossings += !x(2 * k - 1) && (x(2 * k) || x(2 * k + 1));
    pairs += x(2 * k - 1) || x(2 * k);
    shifted_pairs += x(2 * k) || x(2 * k + 1);
  }
  const int minimum = std::min(pairs, shifted_pairs);
  const int rotation = 4 * pass;  // The second pass is the first, rotated by half.
  const bool kept = (x(2 + rotation) || x(3 + rotation) || !x(8 + rotation)) && x(1 + rotation);
  return crossings == 1 && minimum >= 2 && minimum <= 3 && !kept;
}

constexpr auto kDeletes = [] {
  std::array<std::array<bool, 256>, 2> table{};
  for (int code = 0; code < 256; ++code) {
    for (const int pass : {0, 1}) table[pass][code] = Deletes(code, pass);
  }
  return table;
}();

// The bits of a pixel. Each pass has a list of pixels to look at, and a bit for being on it.
constexpr uint8_t kSet = 1;
constexpr uint8_t Listed(int pass) { return 2 << pass; }

}  // namespace

// A pixel is looked at again only after one of its neighbours has gone, so the cost is the area of
// the mask and not that times the number of passes.
std::vector<cv::Point> Thin(const cv::Mat1b& mask) {
  cv::Mat1b padded;
  cv::copyMakeBorder(cv::min(cv::Mat(mask), kSet), padded, 1, 1, 1, 1, cv::BORDER_CONSTANT);
  uint8_t* const pixels = padded.data;
  const int row = padded.cols;
  const std::array<int, 8> around = {1, 1 - row, -row, -1 - row, -1, row - 1, row, row + 1};

  std::array<std::vector<int>, 2> lists;
  const auto enlist = [&](int place) {
    for (const int pass : {0, 1}) {
      if ((pixels[place] & (kSet | Listed(pass))) != kSet) continue;
      pixels[place] |= Listed(pass);
      lists[pass].push_back(place);
    }
  };
  cv::Mat1b inner;
  cv::erode(padded, inner, cv::getStructuringElement(cv::MORPH_CROSS, {3, 3}));
  std::vector<cv::Point> points;
  cv::findNonZero(padded - inner, points);
  for (const cv::Point point : points) enlist(point.y * row + point.x);

  std::vector<int> deleted;
  for (int pass = 0; !lists[pass].empty(); pass = 1 - pass) {
    deleted.clear();
    for (const int place : lists[pass]) {
      pixels[place] &= ~Listed(pass);
      int code = 0;
      for (int i = 0; i < 8; ++i) code |= (pixels[place + around[i]] & kSet) << i;
      if (pixels[place] != 0 && kDeletes[pass][code]) deleted.push_back(place);
    }
    lists[pass].clear();
    if (deleted.empty()) break;
    for (const int place : deleted) pixels[place] = 0;
    for (const int place : deleted) {
      for (const int offset : around) enlist(place + offset);
    }
  }
  cv::findNonZero(padded(cv::Rect({1, 1}, mask.size())), points);
  return points;
}

}  // namespace symbench::metrics
