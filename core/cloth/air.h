// Computes aerodynamic drag and lift on the cloth's triangles. The solver applies them once a step
// when there is wind.
#pragma once

#include "core/cloth/slots.h"

namespace clothbake {

/// Describes the air around a cloth, in the solver's frame.
struct Air {
  Vec3 velocity{0};   ///< m/s.
  float drag = 1.0F;  ///< The drag coefficient of a triangle that faces the flow.
  float lift = 0.5F;  ///< Twice the lift coefficient of a triangle at 45° to the flow.
};

/// Adds each triangle's drag and lift to the `accelerations` of its corners. The force is limited
/// so that no corner can overtake the air within `seconds`. `velocities` are in m/s, and both lists
/// are indexed by slot.
void add_air_forces(const Fabric& fabric, const Particles& all, std::span<const Vec3> velocities,
                    const Air& air, float seconds, std::span<Vec3> accelerations);

}  // namespace clothbake
