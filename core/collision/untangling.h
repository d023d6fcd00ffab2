// Decides which way to move cloth that has crossed a collider, another cloth or itself.
#pragma once

#include "core/collision/contact_search.h"

namespace clothbake {

/// Asks that the first side of a crossing move away from the second.
struct Recovery {
  /// An edge's ends and a face's corners, or the points of a pair and one with no weight.
  std::array<Index, 5> points;
  std::array<float, 5> weights;  ///< Positive for the first side, and negative for the second.
  Vec3 direction;                ///< At unit length.
  float speed;                   ///< m/s. At 0, the crossing is only kept from deepening.
};

/// Holds the crossings of one step. Ordinary contact would hold them in place, so between tangled
/// points it acts only where it agrees with the recovery.
struct Tangles {
  std::vector<Recovery> recoveries;
  std::vector<bool> is_tangled;  ///< For each point. It is set only on the collider, if one is met.
  std::vector<TangleState> states;  ///< For each point.
  std::vector<Vec3> ways;  ///< For each point, the sum of the ways that it is asked to move.
  /// The edges around the present and the recent recoveries. Their ends are slowed against each
  /// other, so that the cloth comes out smooth.
  std::vector<std::array<Index, 2>> calmed_edges;
};

/// Returns the recoveries for the scene's crossings, but for those that were modelled in.
Tangles untangle(const ContactScene& scene, std::vector<Crossing> crossings);

/// Adds a recovery, and marks its points. One with no speed only marks them.
void add_recovery(const ContactScene& scene, const Recovery& recovery, bool meets_collider,
                  Tangles& tangles);

}  // namespace clothbake
