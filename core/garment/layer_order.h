// Orders garments that are worn over one another, and makes the inner ones colliders for the outer
// ones.
#pragma once

#include "core/garment/garment.h"

namespace clothbake {

/// Returns whether the cloth collides with the other garments of its bake.
inline bool meets_others(const ClothSettings& cloth) {
  return cloth.collide != Collide::kNone || cloth.fabric.self_collision;
}

/// Sorts the garments from the inside out, and gives each the earlier ones near it that it collides
/// with as `underlayers`. The body's vertical axis passes through the point `axis`.
std::vector<Garment> layered(std::vector<Garment> garments, const Vec3& axis);

/// Returns the garments that deform any of `nodes`, and those that may touch them.
std::vector<Garment> needed_garments(std::vector<Garment> garments, std::span<const Index> nodes);

/// Returns the garment's simulated mesh in the bind shape, in the order of its particles.
Surface rest_shape(const Garment& garment);

}  // namespace clothbake
