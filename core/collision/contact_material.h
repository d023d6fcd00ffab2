// Defines how cloth behaves where it touches something.
#pragma once

namespace clothbake {

struct ContactMaterial {
  float thickness = 0.005F;  ///< The gap that the cloth keeps from the collider, in metres.
  float friction = 0.2F;     ///< The Coulomb friction coefficient.
};

/// The most separating speed, in m/s, that a correction gives.
constexpr float kFastestParting = 0.3F;

/// A collider further than this many metres from a cloth's bounds cannot meet it within a step.
constexpr float kClothReach = 0.1F;

}  // namespace clothbake
