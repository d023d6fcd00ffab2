// Defines the points of a cloth that the contact solver tests against colliders.
#pragma once

#include "core/base/vectors.h"

namespace clothbake {

/// Describes a point on the cloth that is tested against colliders. It is a particle or, in a cell
/// that a limb could slip through, a barycentric blend of particles.
struct CollisionSample {
  Triangle slots{};
  /// The barycentric weights of `slots`; (1, 0, 0) for a sample that is a particle.
  Vec3 weights{1, 0, 0};
  Index pin = kNoIndex;       ///< The slot of the nearest pin, or kNoIndex if there is none.
  float pin_distance = 0.0F;  ///< Metres along the cloth to the nearest pin.
  float rest_depth = 0.0F;    ///< How far inside the colliders it may always be, in metres.
};

}  // namespace clothbake
