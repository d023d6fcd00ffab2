// Computes the constants of one quad's stretch and bending constraints from its rest shape and
// material. Bending is the linear model of Bergou et al., "A quadratic bending model for
// inextensible surfaces", 2006, with a term for the rest angle.
#pragma once

#include <array>
#include <span>

#include "core/base/vectors.h"
#include "core/cloth/material.h"
#include "core/cloth/quads.h"

namespace clothbake {

/// Holds the bending constraint across a quad's shared edge. With corners a, b (the shared edge)
/// and c, d (the wing tips), the vector
///   left (c - a) + right (d - a) - shift (b - a)
/// is zero when the quad is flat, and otherwise 2 sin(angle / 2) along the bisector.
struct Hinge {
  float left = 0.0F;       ///< 1 / the height of c over the shared edge, in 1/m.
  float right = 0.0F;      ///< 1 / the height of d over the shared edge, in 1/m.
  float shift = 0.0F;      ///< Cancels the wings' lean along the shared edge; in 1/m.
  float cosine = 0.0F;     ///< The cosine of half the rest angle.
  float sine = 0.0F;       ///< The sine of half the rest angle, over the shared edge's length.
  float stiffness = 0.0F;  ///< N·m per radian; 0 if there is no hinge.
  float mobility = 0.0F;   ///< 1/(kg·m²): the angle's acceleration under a unit torque.
};

/// Holds a quad's constraint constants for one substep length, as the sweep kernels read them.
/// `Number` is a float for one quad, or a `FloatBlock` for a block of quads.
template <class Number>
struct QuadConstraints {
  std::array<Number, kQuadEdges.size()> rest_squared;  ///< Squared rest lengths, in m².
  /// For each edge, the fraction of it by which a corner moves, per unit of inverse mass and per m²
  /// of error in the squared length. Each float packs a value for stretching and one for
  /// compression; see `paired` in constraints.cpp.
  std::array<Number, kQuadEdges.size()> yields;
  Number left;  ///< `left`, `right` and `shift` are copied from the quad's `Hinge`.
  Number right;
  Number shift;
  /// `cosine` and `sine` are the `Hinge`'s, times the fraction of the error that one solve
  /// corrects, divided by the hinge's mobility.
  Number cosine;
  Number sine;
};

/// Refers to the rest positions, in metres, and the masses of the particles.
struct RestState {
  std::span<const Vec3> points;
  std::span<const float> inverse_masses;  ///< 1/kg; 0 for a pinned particle.
};

/// Returns the quad's bending constraint. Its stiffness is 0 if the quad is a lone triangle, has a
/// degenerate triangle, or is pinned at every corner.
Hinge make_hinge(const Quad& quad, const RestState& rest, const Material& material);

/// Returns the substeps per second that `hinge` needs in order to reach its full stiffness.
double substep_rate_for(const Hinge& hinge);

/// Returns the quad's constants for substeps of `substep` seconds. `warm_start` is the fabric's.
QuadConstraints<float> make_constraints(const Quad& quad, const RestState& rest,
                                        const Material& material, double substep,
                                        double warm_start);

/// Returns constants for a sweep that knows no time step. It corrects a stretched edge in full, a
/// compressed one by the fraction `compression`, and the hinge by the fraction `bending`.
QuadConstraints<float> make_relaxing_constraints(const Quad& quad, const RestState& rest,
                                                 double compression, double bending);

/// Constraints that move nothing, for the empty lanes of a batch.
constexpr QuadConstraints<float> kIdleConstraints{.rest_squared = {1, 1, 1, 1, 1}};

}  // namespace clothbake
