#include "detectors/loy/matching.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>
#include <span>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "detectors/loy/matching.cc"
#include "hwy/foreach_target.h"
// The rest must follow foreach_target.h.
#include "hwy/aligned_allocator.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace symbench::detectors::loy::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<int32_t, 16>;
using Ints = hn::Vec<Tag>;
constexpr int kLanes = hn::MaxLanes(Tag());
constexpr int kRows = 8;  // Keypoints compared with one vector of others at a time.
constexpr int kWords = kDescriptorSize / 2;

int RoundUp(int count, int multiple) { return (count + multiple - 1) / multiple * multiple; }

// Descriptors as words of two 16-bit numbers. Word w of descriptor i is at
// (i / group * kWords + w) * group + i % group, and the last group is filled with zeros.
hwy::AlignedVector<int32_t> Interleave(const std::vector<Keypoint>& keypoints, Likeness likeness,
                                       int group) {
  hwy::AlignedVector<int32_t> words(RoundUp(keypoints.size(), group) * size_t{kWords}, 0);
  for (size_t i = 0; i < keypoints.size(); ++i) {
    const Descriptor& own = keypoints[i].descriptor;
    const Descriptor values = likeness == Likeness::kMirrored ? Mirrored(own) : own;
    int32_t* const first = &words[i / group * kWords * group + i % group];
    for (int w = 0; w < kWords; ++w) first[w * group] = values[2 * w] | values[2 * w + 1] << 16;
  }
  return words;
}

// The dot products of one group of kRows descriptors with one group of kLanes.
HWY_INLINE void DotProducts(const int32_t* rows, const int32_t* columns, Ints (&dots)[kRows]) {
  const hn::Repartition<int16_t, Tag> halves;
#pragma GCC unroll 8
  for (Ints& dot : dots) dot = hn::Zero(Tag());
  for (int w = 0; w < kWords; ++w) {
    const auto column = hn::BitCast(halves, hn::Load(Tag(), columns + w * kLanes));
#pragma GCC unroll 8
    for (int r = 0; r < kRows; ++r) {
      const auto row = hn::BitCast(halves, hn::Set(Tag(), rows[w * kRows + r]));
      dots[r] = dots[r] + hn::WidenMulPairwiseAdd(Tag(), row, column);
    }
  }
}

// For each keypoint, the nearest others offered so far. Of equals, the earlier stays.
class Shortlists {
 public:
  Shortlists(int count, int length)
      : length_(length), entries_(count * length), limits_(RoundUp(count, kLanes), kFar) {}

  // From keypoint i on, the squared distance that an offer must beat.
  const int32_t* limits(int i) const { return &limits_[i]; }

  void Offer(int i, int other, int32_t distance) {
    if (distance >= limits_[i]) return;
    const std::span list(&entries_[i * length_], length_);
    const auto place = std::ranges::upper_bound(list, distance, {}, &Entry::distance);
    std::shift_right(place, list.end(), 1);
    *place = {distance, other};
    limits_[i] = list.back().distance;
  }

  std::vector<Match> Matches() const {
    std::vector<Match> matches;
    for (int k = 0; k < std::ssize(entries_); ++k) {
      if (entries_[k].distance < kFar) matches.push_back({k / length_, entries_[k].other});
    }
    return matches;
  }

 private:
  static constexpr int32_t kFar = std::numeric_limits<int32_t>::max();
  struct Entry {
    int32_t distance = kFar;
    int other = 0;
  };

  int length_;
  std::vector<Entry> entries_;
  std::vector<int32_t> limits_;
};

// Offers keypoint i and each later one of the kLanes from `first` on to each other.
HWY_INLINE void OfferPairs(const std::vector<Keypoint>& keypoints, int i, int first, Ints distances,
                           Shortlists& lists) {
  const Ints limits =
      hn::Max(hn::Set(Tag(), *lists.limits(i)), hn::LoadU(Tag(), lists.limits(first)));
  int32_t values[kLanes];
  hn::StoreU(distances, Tag(), values);
  for (uint64_t lanes = hn::BitsFromMask(Tag(), hn::Lt(distances, limits)); lanes != 0;
       lanes &= lanes - 1) {
    const int j = first + hwy::Num0BitsBelowLS1Bit_Nonzero64(lanes);
    if (j <= i || j >= std::ssize(keypoints)) continue;
    const Point step = keypoints[i].position - keypoints[j].position;
    if (step.dot(step) < 1) continue;
    lists.Offer(i, j, values[j - first]);
    lists.Offer(j, i, values[j - first]);
  }
}

}  // namespace

// Mirroring is its own inverse and keeps lengths, so one distance serves both ends of a pair.
std::vector<Match> NearestPartners(const std::vector<Keypoint>& keypoints, Likeness likeness,
                                   int partners) {
  const int count = keypoints.size();
  const auto rows = Interleave(keypoints, Likeness::kRotated, kRows);
  const auto columns = Interleave(keypoints, likeness, kLanes);
  std::vector<int32_t> norms(RoundUp(count, kLanes));
  std::ranges::transform(keypoints, norms.begin(), [](const Keypoint& keypoint) {
    const Descriptor& values = keypoint.descriptor;
    return std::inner_product(values.begin(), values.end(), values.begin(), 0);
  });

  Shortlists lists(count, partners);
  for (int top = 0; top < count; top += kRows) {
    for (int left = top / kLanes * kLanes; left < count; left += kLanes) {
      Ints dots[kRows];
      DotProducts(&rows[top * kWords], &columns[left * kWords], dots);
#pragma GCC unroll 8
      for (int r = 0; r < kRows; ++r) {
        if (top + r >= count) break;
        const Ints both_norms = hn::Set(Tag(), norms[top + r]) + hn::LoadU(Tag(), &norms[left]);
        OfferPairs(keypoints, top + r, left, both_norms - dots[r] - dots[r], lists);
      }
    }
  }
  return lists.Matches();
}

}  // namespace symbench::detectors::loy::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace symbench::detectors::loy {

HWY_EXPORT(NearestPartners);

std::vector<Match> MatchKeypoints(const std::vector<Keypoint>& keypoints, Likeness likeness,
                                  int partners) {
  std::vector<Match> matches = HWY_DYNAMIC_DISPATCH(NearestPartners)(keypoints, likeness, partners);
  std::erase_if(matches, [&](const Match& match) {
    const double first = keypoints[match.first].scale_px;
    const double second = keypoints[match.second].scale_px;
    return std::abs(first - second) >= 0.2 * std::max(first, second);
  });
  return matches;
}

}  // namespace symbench::detectors::loy
#endif
