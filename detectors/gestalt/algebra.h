// The Gestalt algebra: a domain of assessed objects, and six operations that group them.
//
// E. Michaelsen, "Estimating Efforts and Success of Symmetry-Seeing Machines by Use of Synthetic
// Data", Symmetry 11, 2019. The paper names the domain and the operations but gives no assessment
// function, so the formulas here are this project's definition.
//
// Every operation accepts any parts and gives one Gestalt. Its assessment is the geometric mean
// (gm) of the factors listed with it: 1 for a perfect arrangement of perfect parts, and near 0 for
// a broken one. It does not change when the parts are moved, rotated, mirrored or scaled together.
//
//   Q(t)   = exp(2 - t - 1/t)       for a ratio that should be 1
//   A_k(t) = ((1 + cos t) / 2)^k    for an angle that should be 0
//   G(t)   = exp(-t^2 / 2)          for a residual that should be 0
//   m      = gm of the parts' scales
//   I      = gm of their assessments (inheritance)
//   Z      = gm of Q(s_i / m), or Q(s_1 / s_2) for a pair (likeness)
//   n      = their periodicity; if they differ in it, the assessment is 0

#pragma once

#include <span>

#include "core/geometry.h"

namespace symbench::detectors::gestalt {

struct Gestalt {
  Point position{};
  double scale_px = 1;         // A diameter; positive.
  double orientation_rad = 0;  // Modulo 2 pi / periodicity.
  int periodicity = 2;
  double assessment = 1;  // In [0, 1].
};

// Mirror images, d apart in the direction t. The result lies along their axis, with scale d + m.
// Factors: Q(d / m), Z, A_6(n (o_g + o_h - 2 t - pi)), I.
Gestalt Reflection(const Gestalt& g, const Gestalt& h);

// Two lines (n = 2) side by side, u apart along their mean orientation and v across it.
// Factors: A_16(2 (o_g - o_h)), G(4 u / m), Q(4 v / m), Z, I.
Gestalt Parallel(const Gestalt& g, const Gestalt& h);

// Pieces (n = 2) of one line or axis, in any order; w is their mean orientation, v_i their offsets
// across it and `gap` the widest step along it.
// Factors: gm A_16(2 (o_i - w)), gm G(20 v_i / m), G(gap / m), I.
Gestalt Prolongation(std::span<const Gestalt> parts);

// Two or more in a row, in order from either end; t is the least-squares step and r_i the
// residuals. Factors: Q(|t| / m), Z, gm G(r_i / (0.15 |t|)), gm A_6(n (o_i - mean o)), I.
Gestalt Frieze(std::span<const Gestalt> parts);

// k >= 3 round a centre, in cyclic order either way; l is the side of the least-squares regular
// polygon, and o'_j an orientation rotated back to the first corner. The result has periodicity k.
// Factors: Q(l / m), Z, gm G(r_j / (0.15 l)), gm A_6(n (o'_j - mean o')), I.
Gestalt Rotation(std::span<const Gestalt> parts);

// An array of at least 2 x 2, row by row; t_1 and t_2 are the least-squares steps, t the shorter.
// Factors: gm Q(|t_i| / m), Z, gm G(r_ij / (0.15 |t|)), gm A_6(n (o_ij - mean o)), the sine of the
// angle between the steps, I.
Gestalt Lattice(std::span<const Gestalt> parts, int columns);

}  // namespace symbench::detectors::gestalt
