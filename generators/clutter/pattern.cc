#include "generators/clutter/pattern.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <ranges>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "opencv2/core/matx.hpp"

namespace symbench::generators {
namespace {

constexpr int kMaxCopies = 32;

std::optional<PatternLevel> ParseLevel(std::string_view text) {
  PatternLevel level;
  const auto count = [](std::string_view digits, int minimum, int& value) {
    return absl::SimpleAtoi(digits, &value) && value >= minimum && value <= kMaxCopies;
  };
  bool valid = false;
  if (text == "reflection") return PatternLevel{Arrangement::kReflection, 2};
  if (absl::ConsumePrefix(&text, "frieze")) {
    level.arrangement = Arrangement::kFrieze;
    valid = count(text, 2, level.columns);
  } else if (absl::ConsumePrefix(&text, "rotation")) {
    level.arrangement = Arrangement::kRotation;
    valid = count(text, 3, level.columns);
  } else if (absl::ConsumePrefix(&text, "lattice")) {
    const std::pair<std::string_view, std::string_view> sides =
        absl::StrSplit(text, absl::MaxSplits('x', 1));
    level.arrangement = Arrangement::kLattice;
    valid = count(sides.first, 2, level.rows) && count(sides.second, 2, level.columns);
  }
  return valid ? std::optional(level) : std::nullopt;
}

// Its mirror image in the line through the origin at `axis_rad`.
Term Mirrored(Term term, double axis_rad) {
  const Point axis = Direction(axis_rad);
  ForEachTerm(term, [&](Term& part) {
    part.position = 2 * part.position.dot(axis) * axis - part.position;
    part.orientation_rad = 2 * axis_rad - part.orientation_rad;
  });
  return term;
}

Term Arrange(const PatternLevel& level, const Term& part, Random& random) {
  const double step = part.scale_px;
  Term whole{.arrangement = level.arrangement, .rows = level.rows};
  if (level.arrangement == Arrangement::kReflection) {
    const Term half = Moved(part, 1, Radians(random.Uniform(20, 70)), {0, step / 2});
    whole.parts = {half, Mirrored(half, 0)};
    whole.scale_px = 2 * step;
  } else if (level.arrangement == Arrangement::kRotation) {
    const double radius = step / (2 * std::sin(kPi / level.columns));
    for (int i = 0; i < level.columns; ++i) {
      const double angle = 2 * kPi * i / level.columns;
      whole.parts.push_back(Moved(part, 1, angle, radius * Direction(angle)));
    }
    whole.scale_px = 2 * radius + step;
  } else {
    const Point corner = Point(level.columns - 1, level.rows - 1) / 2;
    for (int i = 0; i < level.rows * level.columns; ++i) {
      const cv::Point place(i % level.columns, i / level.columns);
      whole.parts.push_back(Moved(part, 1, 0, (Point(place) - corner) * step));
    }
    whole.scale_px = (2 * cv::norm(corner) + 1) * step;
  }
  return whole;
}

bool IsMirrorAxis(const Term& term, double axis_rad) {
  constexpr double kRounding = 1e-6;
  const std::vector<const Term*> leaves = Leaves(term);
  const Term mirrored = Mirrored(term, axis_rad);
  return std::ranges::all_of(Leaves(mirrored), [&](const Term* image) {
    return std::ranges::any_of(leaves, [&](const Term* leaf) {
      return cv::norm(leaf->position - image->position) < kRounding &&
             std::abs(std::sin(leaf->orientation_rad - image->orientation_rad)) < kRounding;
    });
  });
}

}  // namespace

absl::StatusOr<Pattern> ParsePattern(std::string_view text) {
  Pattern pattern;
  int primitives = 1;
  for (const std::string_view word : absl::StrSplit(text, '/')) {
    const std::optional<PatternLevel> level = ParseLevel(word);
    if (!level) {
      return absl::InvalidArgumentError(
          absl::StrCat("pattern has the level '", word,
                       "'; expected reflection, friezeK (K from 2), rotationK "
                       "(from 3) or latticeKxL (from 2), up to ",
                       kMaxCopies, ", as in rotation5/frieze4"));
    }
    primitives *= level->rows * level->columns;
    if (primitives > kMaxPatternPrimitives) {
      return absl::InvalidArgumentError(absl::StrCat("pattern '", text, "' has more than ",
                                                     kMaxPatternPrimitives, " primitives"));
    }
    pattern.push_back(*level);
  }
  return pattern;
}

Term LayOut(const Pattern& pattern, Random& random) {
  Term term;
  for (const PatternLevel& level : std::views::reverse(pattern))
    term = Arrange(level, term, random);
  return term;
}

std::vector<double> MirrorDirections(const Term& term) {
  const int candidates = term.arrangement == Arrangement::kRotation ? term.parts.size() : 4;
  std::vector<double> directions;
  for (int i = 0; i < candidates; ++i) {
    if (IsMirrorAxis(term, kPi * i / candidates)) directions.push_back(kPi * i / candidates);
  }
  return directions;
}

Term Moved(Term term, double zoom, double rotation_rad, Point shift) {
  const Point rotation = zoom * Direction(rotation_rad);
  ForEachTerm(term, [&](Term& part) {
    part.position =
        cv::Matx22d(rotation.x, -rotation.y, rotation.y, rotation.x) * part.position + shift;
    part.scale_px *= zoom;
    part.orientation_rad += rotation_rad;
  });
  return term;
}

}  // namespace symbench::generators
