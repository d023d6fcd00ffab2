// The constants of one quad's edges and hinge, from its rest shape and the material.
//
// The hinge is the linear one of Bergou et al., "A quadratic bending model for inextensible
// surfaces", 2006, with a term for the rest angle.
#pragma once

#include <array>
#include <span>

#include "core/base/vectors.h"
#include "core/cloth/material.h"
#include "core/cloth/quads.h"

namespace clothbake {

/// With corners a, b (the shared edge) and c, d (the wings), the vector
///   left (c - a) + right (d - a) - shift (b - a)
/// is zero when the quad is flat, and otherwise 2 sin(angle / 2) along the bisector.
struct Hinge {
  float left = 0.0F;       ///< 1 / the height of c over the shared edge.
  float right = 0.0F;      ///< The same for d.
  float shift = 0.0F;      ///< Takes out the wings' lean along the shared edge.
  float cosine = 0.0F;     ///< Of half the rest angle.
  float sine = 0.0F;       ///< Of half the rest angle, over the shared edge's length.
  float stiffness = 0.0F;  ///< N·m a radian; 0 for no hinge.
  float mobility = 0.0F;   ///< 1/(kg·m²): the angle's acceleration under a unit torque.
};

/// A quad's constants for substeps of one length, as the sweep reads them. `Number` is a float,
/// or a block of them.
template <class Number>
struct Springs {
  std::array<Number, kQuadEdges.size()> rest_squared;  ///< m².
  /// For each edge, the share of it that a corner moves by, for each unit of its inverse mass and
  /// each m² that the squared length is off. See `paired` for the two values in it.
  std::array<Number, kQuadEdges.size()> yields;
  Number left;  ///< These three as in `Hinge`.
  Number right;
  Number shift;
  Number cosine;  ///< These two as in `Hinge`, times the share of the error mended at a turn.
  Number sine;
};

/// Particles at rest.
struct RestState {
  std::span<const Vec3> points;
  std::span<const float> inverse_masses;  ///< 1/kg; 0 for a pinned particle.
};

Hinge make_hinge(const Quad& quad, const RestState& rest, const Material& material);

/// The substeps a second that `hinge` needs in order to be as stiff as it should.
double substep_rate_for(const Hinge& hinge);

Springs<float> make_springs(const Quad& quad, const RestState& rest, const Material& material,
                            double substep, double warm_start);

/// Springs that move nothing, for the empty lanes of a batch.
constexpr Springs<float> kSlackSprings{.rest_squared = {1, 1, 1, 1, 1}};

}  // namespace clothbake
