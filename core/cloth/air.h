#pragma once

#include "core/cloth/slots.h"

namespace clothbake {

/// The air around a cloth, in the solver's frame.
struct Air {
  Vec3 velocity{0};   ///< m/s.
  float drag = 1.0F;  ///< The coefficient of a triangle that faces the flow.
  float lift = 0.5F;  ///< Twice that of one at 45° to it.
};

/// Adds the air's push on each triangle to the `accelerations` of its corners, so gently that in
/// `seconds` none can overtake the air. `velocities` are in m/s; both lists are by slot.
void add_air_forces(const Fabric& fabric, const Particles& all, std::span<const Vec3> velocities,
                    const Air& air, float seconds, std::span<Vec3> accelerations);

}  // namespace clothbake
